//! Linked games between real programs: two QEMUs on a cable, and a terminal that hosts a terminal and DOSBox.
//!
//! Every listener is on the loopback interface, at a port that the system chooses. Guests are dropped before their host,
//! so that none calls a port that has been given up.

use std::fs;
use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::path::Path;
use std::thread;

use anyhow::{Context, Result, anyhow};
use game_night::games::monopoly::save::Slot;
use game_night::machine::MAX_PEERS;
use game_night::storage::records;
use portable_pty::{PtyPair, PtySize, native_pty_system};
use tempfile::TempDir;
use xtask::harness::emulator::{DosBox, Emulator, Link, NullModem, Pc, Phone, Qemu};
use xtask::harness::scripted::Disk;
use xtask::monopoly::referee;
use xtask::run::play::Join;

use crate::terminal::TerminalProgram;
use crate::{Floppy, MENU, install};

const SETTINGS: &str = "SEED=1\r\nANIMATION=OFF\r\n";
const SAVE: &str = "MONOPLY.GAM";
/// Ann must decide about Baltic Avenue.
const SCENARIO: &str = "players Ann Bob\nown Bob 39\nplay\nroll 1 2";

fn save_file() -> Result<Vec<u8>> {
    let mut disk = Disk::with_assets();
    records::store(&mut disk, SAVE, 1, &referee::play(SCENARIO)?).map_err(|error| anyhow!("{error}"))?;
    disk.get(SAVE).context("it was not saved")
}

fn boot_to_title(floppy: &Floppy, pc: &Pc) -> Result<Qemu> {
    let mut qemu = floppy.boot_on(pc)?;
    qemu.press("1", "(H)all of fame")?;
    Ok(qemu)
}

#[test]
fn two_pcs_play_an_auction_and_a_trade_and_lose_their_cable() -> Result<()> {
    const IRQ_3_VECTOR: usize = 0x0B * 4;
    let cable = NullModem::new()?;
    let floppies = [Floppy::with_settings(SETTINGS)?, Floppy::with_settings(SETTINGS)?];
    floppies[0].put(SAVE, &save_file()?)?;
    let mut ann = boot_to_title(&floppies[0], &cable.pc())?;
    let mut bob = boot_to_title(&floppies[1], &Pc::with_options(&["-serial", &cable.qemu_device()]))?;
    let original_handler = bob.memory(IRQ_3_VECTOR, 4)?;
    ann.press("{F5}2", "This PC has no such serial port")?;
    ann.press("1Ann\nl", "Resume which game?")?;
    ann.press("1", "A saved game")?;
    bob.press("{F6}2Bob\n", "You have joined")?;
    assert_ne!(bob.memory(IRQ_3_VECTOR, 4)?, original_handler);
    ann.press("s", "Buy Baltic Avenue")?;
    bob.wait_for("Waiting for Ann to buy it or not.")?;

    ann.press("n", "Waiting for Bob to bid.")?;
    bob.wait_for("Bob, the least bid")?;
    bob.type_keys("3")?;
    ann.wait_for("Bob bids $50")?;
    ann.press("p", "Bob $1,450")?;

    ann.press("{F6}400{Tab}{Down}{Down} \n", "Waiting for Bob to answer.")?;
    bob.wait_for("Bob, what do you say to Ann?")?;
    cable.set_plugged_in(false);
    ann.wait_for("Waiting for Bob, who is not connected.")?;
    bob.wait_for("The host does not answer.")?;
    cable.set_plugged_in(true);
    bob.wait_for("Bob, what do you say to Ann?")?;
    bob.press("a", "Bob $1,850")?;
    ann.wait_for("Conduct other business")?;

    // Bob's mortgage waits for the cable, and is made while Ann reads the help.
    ann.press("n{F1}", "Help: ")?;
    bob.wait_for("Bob, press Enter to roll")?;
    bob.press("{F5}m", "This raises $30")?;
    cable.set_plugged_in(false);
    ann.wait_for("No longer connected: Bob.")?;
    bob.press("\n", "Your move will be sent.")?;
    cable.set_plugged_in(true);
    bob.wait_for("Bob $1,880")?;
    ann.press("{Esc}", "Bob $1,880")?;

    // Bob rolls while Ann's drive is busy.
    ann.type_keys("{Esc}k")?;
    bob.press("\n", "Bob rolled")?;
    ann.wait_for("Bob rolled")?;

    ann.press("{Esc}sy ", MENU)?;
    bob.wait_for("The host has saved the game")?;
    bob.press("{Esc}sy", MENU)?;
    assert_eq!(bob.memory(IRQ_3_VECTOR, 4)?, original_handler);
    ann.press("1", "(H)all of fame")?;
    ann.press("y", "Ann $1,")?;
    ann.switch_off()?;
    floppies[0].check()
}

struct Program {
    program: TerminalProgram,
    data: TempDir,
}

fn run(arguments: &[&str]) -> Result<Program> {
    let data = tempfile::tempdir()?;
    fs::write(data.path().join("games.cfg"), SETTINGS)?;
    fs::write(data.path().join(SAVE), save_file()?)?;
    run_in(data, arguments)
}

fn run_in(data: TempDir, arguments: &[&str]) -> Result<Program> {
    let program = TerminalProgram::start(Path::new(env!("CARGO_BIN_EXE_game-night")), data.path(), arguments, "")?;
    Ok(Program { program, data })
}

/// Starts a host called Ann. Returns it, with the words after `game-night` in the command that it shows.
fn host(more_arguments: &[&str]) -> Result<(Program, Vec<String>)> {
    let mut host = run(&[&["host", "--listen", "127.0.0.1:0", "--name", "Ann"], more_arguments].concat())?;
    let rows = host.program.terminal.wait_for("Press S when everyone is here")?.rows();
    let (_, command) = rows.iter().find_map(|row| row.split_once("game-night ")).context("no command is shown")?;
    let words = command.split_whitespace().take(4).map(String::from).collect();
    Ok((host, words))
}

#[test]
fn a_terminal_hosts_a_terminal_dosbox_and_a_phone() -> Result<()> {
    let (mut host, command) = host(&["--code", "owl"])?;
    let ann = &mut host.program.terminal;
    let mut guest = run(&[command.iter().map(String::as_str).collect(), vec!["--name", "Bob"]].concat())?;
    let bob = &mut guest.program.terminal;
    bob.wait_for("You have joined")?;

    let drive = tempfile::tempdir()?;
    install(drive.path())?;
    let connect = Join::resolve(&command[1])?.dosbox_command();
    let mut cy = DosBox::start(drive.path(), &[&connect, "MONOPOLY /ANIMATION=OFF"])?;
    cy.wait_for("(H)all of fame")?;
    cy.press("{F6}1cy\n", "What is the code?")?;
    cy.press("owl\n", "You have joined")?;
    let mut di = Phone::join(&Link::shown_by(ann)?, 1, "Di")?;
    ann.press("s", "Ann, press Enter to roll")?;
    cy.wait_for("Waiting for Ann to roll.")?;
    cy.type_keys("/hi\n")?;
    bob.wait_for("cy: hi")?;
    di.wait_for("cy: hi")?;

    ann.press("{F6}3250\n", "Waiting for cy to answer.")?;
    bob.wait_for("Waiting for cy to answer.")?;
    cy.wait_for("what do you say to Ann?")?;
    cy.press("a", "cy $1,750")?;
    bob.wait_for("cy $1,750")?;
    ann.wait_for("cy $1,750")?;
    di.wait_for("cy $1,750")?;
    drop(cy);
    bob.wait_for("No longer connected: cy.")?;
    Ok(())
}

#[test]
fn the_next_evening_has_the_same_code_and_seats_and_f6_has_the_address() -> Result<()> {
    let (mut host, command) = host(&[])?;
    let mut guest = run(&[command.iter().map(String::as_str).collect(), vec!["--name", "Bob"]].concat())?;
    guest.program.terminal.wait_for("You have joined")?;
    host.program.terminal.press("l", "Resume which game?")?;
    host.program.terminal.press("1s", "Buy Baltic Avenue")?;
    host.program.terminal.press("{Esc}", "(S)ave game and quit")?;
    host.program.terminal.type_keys("sy ")?;
    guest.program.terminal.wait_for("The host has saved the game")?;
    drop((host.program, guest.program));

    let mut host = run_in(host.data, &["host", "--listen", &command[1], "--name", "Ann"])?;
    let ann = &mut host.program.terminal;
    ann.wait_for(&format!("--code {}", command[3]))?;
    ann.press("l", "Resume which game?")?;
    ann.press("1", "not connected")?;
    let mut guest = run_in(guest.data, &["monopoly"])?;
    let bob = &mut guest.program.terminal;
    bob.wait_for("(H)all of fame")?;
    bob.press("{F6}", &command[1])?;
    bob.press("\nBob\n", "You have joined")?;
    ann.press("s", "Buy Baltic Avenue")?;
    bob.wait_for("Waiting for Ann")?;
    Ok(())
}

#[test]
fn stored_keys_give_f6_the_last_address() -> Result<()> {
    let data = tempfile::tempdir()?;
    fs::write(data.path().join("MONOPLY.KEY"), include_bytes!("../fixtures/monopoly-1.KEY"))?;
    let mut guest = run_in(data, &["monopoly"])?;
    guest.program.terminal.wait_for("(H)all of fame")?;
    guest.program.terminal.press("{F6}", "127.0.0.1:45641")?;
    Ok(())
}

/// Takes the next connection, and joins it to a host. Returns both sockets, so that a test can cut them.
fn relay(guest: &mut impl Emulator, listener: &TcpListener, host: &str) -> Result<[TcpStream; 2]> {
    listener.set_nonblocking(true)?;
    let mut accepted = None;
    guest.wait_on("the guest to connect", |_| {
        accepted = listener.accept().ok();
        Ok(accepted.is_some())
    })?;
    let sockets = [accepted.context("it has connected")?.0, TcpStream::connect(host)?];
    sockets[0].set_nonblocking(false)?;
    for (from, to) in [(0, 1), (1, 0)] {
        let mut reader = sockets[from].try_clone()?;
        let mut writer = sockets[to].try_clone()?;
        thread::spawn(move || io::copy(&mut reader, &mut writer));
    }
    Ok(sockets)
}

#[test]
fn a_terminal_whose_connection_is_cut_returns_to_its_seat() -> Result<()> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
    let (mut host, command) = host(&["--code", "owl"])?;
    let ann = &mut host.program.terminal;
    let mut guest = run(&["join", &listener.local_addr()?.to_string(), "--code", "OWL", "--name", "Bob"])?;
    let bob = &mut guest.program.terminal;
    bob.wait_for("Joining a linked game")?;
    let sockets = relay(bob, &listener, &command[1])?;
    bob.wait_for("You have joined")?;
    ann.press("l", "Resume which game?")?;
    ann.press("1s", "Buy Baltic Avenue")?;
    bob.wait_for("Waiting for Ann")?;

    for socket in sockets {
        socket.shutdown(Shutdown::Both)?;
    }
    ann.wait_for("No longer connected: Bob.")?;
    ann.press("yn", "Waiting for Bob, who is not connected.")?;
    let _sockets = relay(bob, &listener, &command[1])?;
    bob.wait_until("Bob's turn, after Ann's purchase", |screen| {
        screen.says("Bob, press Enter to roll") && screen.says("Ann $1,440")
    })?;
    Ok(())
}

#[test]
fn strangers_at_the_port_keep_nobody_out_and_learn_nothing() -> Result<()> {
    let (mut host, command) = host(&[])?;
    let address: SocketAddr = command[1].parse()?;
    let strangers = (0..=MAX_PEERS).map(|_| TcpStream::connect(address)).collect::<io::Result<Vec<_>>>()?;
    for stranger in &strangers {
        stranger.set_nonblocking(true)?;
    }
    host.program.terminal.wait_on("the host to close a connection, to make way", |_| {
        let mut has_closed = false;
        for mut stranger in &strangers {
            has_closed |= match stranger.write(b"noise").and_then(|_| stranger.read(&mut [0])) {
                Ok(0) => true,
                Ok(_) => return Err(anyhow!("the host sent something to a stranger")),
                Err(error) => error.kind() != io::ErrorKind::WouldBlock,
            };
        }
        Ok(has_closed)
    })?;
    let mut flood = TcpStream::connect(address)?;
    thread::spawn(move || io::copy(&mut io::repeat(b'x'), &mut flood));

    let mut guest = run(&["join", &command[1], "--code", "wrong", "--name", "Bob"])?;
    let bob = &mut guest.program.terminal;
    assert!(!bob.wait_for("That is not the code")?.says("Ann"));
    // The right code is refused too, until the delay after a wrong one has passed.
    bob.wait_on("the right code to be taken", |bob| {
        let screen = bob.screen()?;
        if screen.says("What is the code?") && !screen.says(&command[3]) {
            bob.type_keys(&command[3])?;
            bob.wait_for(&command[3])?;
        } else if screen.says("What is the code?") {
            bob.type_keys("\n")?;
        }
        Ok(screen.says("You have joined"))
    })?;
    host.program.terminal.press("s", "Ann, press Enter to roll")?;
    host.program.terminal.type_keys("\n")?;
    bob.wait_for("Ann rolled")?;

    // Ctrl-C saves the host's game, and no guest's.
    bob.send_bytes(b"\x03")?;
    assert_eq!(guest.program.end()?, 130);
    host.program.terminal.send_bytes(b"\x03")?;
    assert_eq!(host.program.end()?, 130);
    let autosave = Slot::AUTOSAVES[0].file();
    let has_autosave = |data: &TempDir| -> Result<bool> {
        Ok(fs::read_dir(data)?.flatten().any(|entry| entry.file_name().eq_ignore_ascii_case(autosave.as_str())))
    };
    assert_eq!([has_autosave(&host.data)?, has_autosave(&guest.data)?], [true, false]);
    Ok(())
}

#[test]
fn two_terminals_play_through_serial_devices() -> Result<()> {
    let pairs = [native_pty_system().openpty(PtySize::default())?, native_pty_system().openpty(PtySize::default())?];
    let device =
        |pair: &PtyPair| pair.master.tty_name().map(|path| path.display().to_string()).context("it has no name");
    let mut host = run(&["host", "--serial", &device(&pairs[0])?, "--name", "Ann"])?;
    let ann = &mut host.program.terminal;
    assert!(!ann.wait_for("can join through the cable")?.says("game-night join"));
    let mut guest = run(&["join", "--serial", &device(&pairs[1])?])?;
    let bob = &mut guest.program.terminal;
    bob.wait_for("What is your first name?")?;
    for (from, to) in [(0, 1), (1, 0)] {
        let mut reader = pairs[from].master.try_clone_reader()?;
        let mut writer = pairs[to].master.take_writer()?;
        thread::spawn(move || io::copy(&mut reader, &mut writer));
    }
    bob.press("Bob\n", "You have joined")?;
    ann.press("l", "Resume which game?")?;
    ann.press("1s", "Buy Baltic Avenue")?;
    ann.type_keys("yn")?;
    bob.wait_for("Bob, press Enter to roll")?;
    Ok(())
}

#[test]
fn a_link_that_cannot_be_opened_names_the_cause() -> Result<()> {
    let taken = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
    let folder = tempfile::tempdir()?;
    let no_device = folder.path().join("tty").display().to_string();
    for (arguments, cause) in [
        (&["host", "--listen", &taken.local_addr()?.to_string()][..], "is in use"),
        // No name has an empty part, so this one fails with no query.
        (&["join", "no..such"], "No machine called \"no..such\" was found"),
        (&["join", "--serial", &no_device], "The serial port"),
        (&["join", "--serial", &no_device, "--code", "two words"], "a code is 1 to 20 letters"),
        (&["join", "--serial", &no_device, "--name", "Bartholomew III"], "a name has 1 to 12 characters"),
    ] {
        let mut failed = run(arguments)?;
        failed
            .program
            .terminal
            .wait_on(cause, |terminal| Ok(terminal.display().screen().contents().contains(cause)))?;
        assert_ne!(failed.program.end()?, 0);
    }
    Ok(())
}
