//! The [`Machine`] that is a real PC, in real mode, under DOS or our kernel.
//!
//! Compiled code assumes that DS = ES = SS, that DF is clear and that the top
//! half of ESP is zero. Whatever leaves Rust puts those back before it returns.
//! A real CPU faults on an offset above FFFFh, so memory outside our segment
//! is never a pointer: it is reached through [`FarPointer`].

pub use crate::dos::process::{ExitCode, command_line, run, run_batch, run_program};

use super::keyboard_layout::KeyTranslator;
use crate::dos::cpu::{self, FarPointer};
use crate::dos::screen_buffer::ScreenBuffer;
use crate::dos::{clock, crash, files, keyboard, mouse, serial, speaker, video};
use crate::machine::{DateTime, Files, Frame, Key, Layout, Machine, Ticks};
use spin::{Mutex, MutexGuard};

const COVERS: [ScreenBuffer; 2] = [ScreenBuffer::Covered, ScreenBuffer::CoveredAgain];

// SAFETY: the linker script zeroes this section with the rest, and all zeros is its value.
#[unsafe(link_section = ".frame")]
static FRAME: Mutex<Frame> = Mutex::new(Frame::BLACK);

pub struct Pc<'a> {
    pub(crate) switches: &'a str,
    translator: KeyTranslator,
    pub(crate) console: Option<serial::Console>,
    frame: MutexGuard<'static, Frame>,
    covers: usize,
    clock: clock::Clock,
    pub(crate) files: files::Directory,
    mouse: Option<mouse::Mouse>,
}

impl<'a> Pc<'a> {
    pub(crate) fn new(files: files::Directory, switches: &'a str) -> Self {
        Self {
            switches,
            translator: KeyTranslator::default(),
            console: None,
            frame: FRAME.lock(),
            covers: 0,
            clock: clock::Clock::default(),
            files,
            mouse: mouse::Mouse::find(),
        }
    }
}

impl Machine for Pc<'_> {
    fn frame(&mut self) -> &mut Frame {
        &mut self.frame
    }

    fn show(&mut self) {
        video::show(&self.frame);
        self.console.take_if(|console| console.show(&self.frame).is_err());
    }

    fn push_screen(&mut self) {
        COVERS[self.covers].fill_from(FarPointer::to(&self.frame.cells));
        self.covers += 1;
    }

    fn pop_screen(&mut self) {
        self.covers -= 1;
        // SAFETY: we hold the frame, and any bytes make cells.
        unsafe { COVERS[self.covers].copy_to(FarPointer::to(&raw mut self.frame.cells)) };
    }

    fn has_color(&self) -> bool {
        !video::is_monochrome()
    }

    fn wait(&mut self, limit: Option<Ticks>) -> Option<Key> {
        crash::check_stack_guard();
        let start = self.clock.ticks();
        let key = loop {
            let key = keyboard::poll_with(&mut self.translator)
                .or_else(|| self.mouse.as_mut()?.poll())
                .or_else(|| self.console.as_mut()?.poll());
            let waited = self.clock.ticks() - start;
            if key.is_some() || limit.is_some_and(|limit| waited >= limit) {
                break key;
            }
            cpu::halt();
        };
        self.mouse.iter_mut().for_each(mouse::Mouse::hide);
        key
    }

    fn tone(&mut self, hertz: Option<u16>) {
        speaker::set(hertz);
    }

    fn ticks(&mut self) -> Ticks {
        self.clock.ticks()
    }

    fn now(&mut self) -> DateTime {
        files::now()
    }

    fn switches(&self) -> &str {
        self.switches
    }

    fn configure(&mut self, keyboard: Layout, serial: Option<u32>) {
        self.translator.layout = keyboard;
        if self.console.is_none() {
            self.console = serial.and_then(serial::Console::open);
        }
    }

    fn files(&mut self) -> &mut dyn Files {
        &mut self.files
    }
}

/// Makes a binary a DOS program whose `main` is `fn() -> ExitCode`.
#[macro_export]
#[doc(hidden)]
macro_rules! dos_program {
    ($main:path, stack_size = $stack_size:expr) => {
        extern "C" fn enter() -> ! {
            $crate::platform::pc::ExitCode::exit($main())
        }

        #[panic_handler]
        fn panic(info: &core::panic::PanicInfo) -> ! {
            $crate::dos::crash::end_program(info)
        }

        core::arch::global_asm!(
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/dos/runtime.s")),
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/dos/start.s")),
            ".global stack_size",
            ".set stack_size, {stack_size}",
            stack_size = const $stack_size,
            enter = sym enter,
            options(att_syntax),
        );
    };
}
