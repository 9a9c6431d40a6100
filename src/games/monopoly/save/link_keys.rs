//! What a machine remembers between linked games: a guest's secrets, and the table of a host's unfinished game.
//!
//! Losing it loses no progress, since a host can give any seat to anyone. So a file that cannot be read counts as empty.

use zerocopy::little_endian::{U32, U64};
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes};

use crate::dos::cp437;
use crate::games::monopoly::rules::MAX_PLAYERS;
use crate::games::monopoly::session::game::GameId;
use crate::machine::{Access, File, FileError, Files};
use crate::storage::records;
use crate::text::{PaddedText, cp858};

const FILE: &str = "MONOPLY.KEY";
const SIGNATURE: [u8; 8] = *b"GN-KEYS1";
const MAX_SECRETS: usize = 6;

#[derive(FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub(crate) struct LinkKeys {
    /// Covers all the bytes after it.
    checksum: U32,
    signature: [u8; 8],
    pub(crate) hosted: HostedGame,
    pub(crate) last_address: PaddedText<48>,
    /// The latest is first.
    secrets: [GuestsSecret; MAX_SECRETS],
}

/// It is all zeros if the last game that was hosted here has ended.
#[derive(FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub(crate) struct HostedGame {
    seed: U64,
    serial: U32,
    pub(crate) code: PaddedText<20>,
    pub(crate) owners: [U64; MAX_PLAYERS],
    /// For each seat, 1 if the host's keyboard played it.
    pub(crate) is_here: [u8; MAX_PLAYERS],
}

impl HostedGame {
    pub(crate) fn game(&self) -> GameId {
        GameId { seed: self.seed.get(), serial: self.serial.get() }
    }

    pub(crate) fn set_game(&mut self, game: GameId) {
        self.seed.set(game.seed);
        self.serial.set(game.serial);
    }
}

/// A secret is shown only to the host that it was made for, which is known by its address or by its code.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
struct GuestsSecret {
    by_address: U32,
    by_code: U32,
    secret: U64,
}

/// Who is joining which host. Two people may join from one folder, so each name has its own secret.
pub(crate) struct Visit<'a> {
    pub(crate) name: &'a str,
    pub(crate) address: &'a str,
    pub(crate) code: &'a str,
}

impl Visit<'_> {
    /// Returns a checksum of the name and of a word that tells the host, ignoring case.
    fn key(&self, host: &str) -> U32 {
        let characters = self.name.chars().chain(['\n']).chain(host.chars());
        // The checksums that are stored are of code page 437.
        let capital = |letter| cp437::encode(cp858::capital(letter)).unwrap_or_else(|| cp437::encode_lossy(letter));
        let codes: heapless::Vec<u8, 128> = characters.map(capital).take(128).collect();
        records::checksum(&codes).into()
    }
}

impl LinkKeys {
    pub(crate) fn load(files: &mut dyn Files) -> Self {
        let mut keys = Self::new_zeroed();
        let length = File::with(files, FILE, Access::Read, |file| file.read(keys.as_mut_bytes()));
        if length.is_err() || keys.signature != SIGNATURE || keys.checksum != keys.compute_checksum() {
            keys.zero();
        }
        keys
    }

    /// Writes the file, unless `change` leaves it as it is.
    #[inline(never)] // Holds the keys.
    pub(crate) fn update(files: &mut dyn Files, change: &mut dyn FnMut(&mut Self)) -> Result<(), FileError> {
        let mut keys = Self::load(files);
        let before = keys.compute_checksum();
        change(&mut keys);
        if keys.compute_checksum() == before {
            return Ok(());
        }
        keys.signature = SIGNATURE;
        keys.checksum.set(keys.compute_checksum());
        // It is less than a sector, so a power cut leaves the old bytes or the new.
        let access = if files.exists(FILE)? { Access::Update } else { Access::Create };
        File::with(files, FILE, access, |file| file.write(keys.as_bytes()))
    }

    fn compute_checksum(&self) -> u32 {
        records::checksum(&self.as_bytes()[size_of::<U32>()..])
    }

    pub(crate) fn secret_for(&self, visit: &Visit) -> Option<u64> {
        let by_address = visit.key(visit.address);
        let by_code = Some(visit.key(visit.code)).filter(|_| !visit.code.is_empty());
        let found = self.secrets.iter().find(|kept| kept.by_address == by_address || Some(kept.by_code) == by_code);
        found.map(|kept| kept.secret.get()).filter(|&secret| secret != 0)
    }

    pub(crate) fn keep_secret(&mut self, visit: &Visit, secret: u64) {
        let replaced = self.secrets.iter().position(|kept| kept.secret == secret).unwrap_or(MAX_SECRETS - 1);
        self.secrets.copy_within(..replaced, 1);
        self.secrets[0] = GuestsSecret {
            by_address: visit.key(visit.address),
            by_code: visit.key(visit.code),
            secret: secret.into(),
        };
        if !visit.address.is_empty() {
            self.last_address = PaddedText::new(visit.address);
        }
    }
}
