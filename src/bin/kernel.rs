//! `KERNEL.SYS`, and the boot sector that loads it.

#![no_std]
#![no_main]

game_night::kernel_program!();
