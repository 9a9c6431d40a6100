//! Draws a sunset in VGA's 256 colors, until a key is pressed.

#![no_std]
#![no_main]

use dos_rt::vga::{Color, Vga, WIDTH};
use dos_rt::{ExitCode, keyboard};
use embedded_graphics::mono_font::MonoTextStyle;
use embedded_graphics::mono_font::ascii::FONT_6X10;
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Circle, PrimitiveStyle, Rectangle};
use embedded_graphics::text::Text;

dos_rt::dos_program!(main, stack_size = 8 * 1024);

const BLUE: Color = Color(1);
const YELLOW: Color = Color(14);
const WHITE: Color = Color(15);
const FIRST_SKY_COLOR: u8 = 16;
const HORIZON: u8 = 140;

fn main() -> ExitCode {
    let Some(mut vga) = Vga::open() else {
        dos_rt::print_error("This program needs a VGA.\n");
        return ExitCode::Failure;
    };
    let Ok(()) = vga.clear(BLUE);
    let sun = Circle::with_center(Point::new(160, 100), 60).into_styled(PrimitiveStyle::with_fill(YELLOW));
    for row in 0..HORIZON {
        let color = Color(FIRST_SKY_COLOR + row);
        vga.set_palette(color, Rgb888::new(100 + row, row, 140 - row));
        let Ok(()) = vga.fill_solid(&Rectangle::new(Point::new(0, row.into()), Size::new(WIDTH, 1)), color);
    }
    let Ok(()) = sun.draw(&mut vga);
    let Ok(_) = Text::new("Press any key", Point::new(121, 180), MonoTextStyle::new(&FONT_6X10, WHITE)).draw(&mut vga);
    keyboard::wait();
    ExitCode::Success
}
