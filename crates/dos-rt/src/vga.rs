//! VGA's 320 by 200 pixels in 256 colors, as a `DrawTarget` of `embedded-graphics`. This is `examples/sunset.rs`:
//!
//! ```no_run
#![doc = include_str!("../examples/sunset.rs")]
//! ```

use core::convert::Infallible;

use embedded_graphics_core::pixelcolor::Rgb888;
use embedded_graphics_core::pixelcolor::raw::RawU8;
use embedded_graphics_core::prelude::*;
use embedded_graphics_core::primitives::Rectangle;

use crate::cpu::{self, FarPointer, Port};
use crate::{saved_screen, video};

/// The width of the screen, in pixels.
pub const WIDTH: u32 = 320;
/// The height of the screen, in pixels.
pub const HEIGHT: u32 = 200;

/// It has a byte for each pixel, row by row.
const PIXEL_SEGMENT: u16 = 0xA000;
const PALETTE_INDEX: Port = Port(0x3C8);
/// It takes red, green and blue in turn, with six bits of each.
const PALETTE_DATA: Port = Port(0x3C9);

/// One of the palette's 256 entries. Until they are changed, the first 16 are the colors of a text screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Color(pub u8);

impl PixelColor for Color {
    type Raw = RawU8;
}

impl From<RawU8> for Color {
    fn from(raw: RawU8) -> Self {
        Self(raw.into_inner())
    }
}

impl From<Color> for RawU8 {
    fn from(color: Color) -> Self {
        Self::new(color.0)
    }
}

/// The screen in VGA's mode 13h. What is drawn appears at once, and what is off the screen is cut.
///
/// What was on the screen before comes back when this is dropped, or when the program ends.
pub struct Vga(());

impl Vga {
    /// Saves the screen, and switches to a black one. Returns `None` if the adapter is older than a VGA.
    ///
    /// # Panics
    /// Panics if another `Vga`, or a [`Screen`](crate::screen::Screen), exists.
    pub fn open() -> Option<Self> {
        if !video::is_vga() {
            return None;
        }
        saved_screen::take();
        video::set_graphics_mode();
        Some(Self(()))
    }

    /// Changes an entry of the palette, and so every pixel that has it. A VGA uses the top six bits of each channel.
    pub fn set_palette(&mut self, entry: Color, color: Rgb888) {
        // SAFETY: these ports control only the palette.
        cpu::without_interrupts(|| unsafe {
            PALETTE_INDEX.write(entry.0);
            for channel in [color.r(), color.g(), color.b()] {
                PALETTE_DATA.write(channel >> 2);
            }
        });
    }

    /// Writes a row of pixels from a point. They must all be on the screen.
    fn put(&mut self, start: Point, pixels: &[u8]) {
        let offset = start.y * WIDTH as i32 + start.x;
        // SAFETY: the pixels are in video memory, which holds no Rust value.
        unsafe { FarPointer::new(PIXEL_SEGMENT, offset as u16).write(pixels) };
    }
}

impl Drop for Vga {
    fn drop(&mut self) {
        saved_screen::restore();
    }
}

impl OriginDimensions for Vga {
    fn size(&self) -> Size {
        Size::new(WIDTH, HEIGHT)
    }
}

impl DrawTarget for Vga {
    type Color = Color;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Color>>>(&mut self, pixels: I) -> Result<(), Infallible> {
        for Pixel(point, color) in pixels {
            if (0..WIDTH as i32).contains(&point.x) && (0..HEIGHT as i32).contains(&point.y) {
                self.put(point, &[color.0]);
            }
        }
        Ok(())
    }

    fn fill_solid(&mut self, area: &Rectangle, color: Color) -> Result<(), Infallible> {
        let area = area.intersection(&self.bounding_box());
        if area.is_zero_sized() {
            return Ok(());
        }
        let row = [color.0; WIDTH as usize];
        for y in area.rows() {
            self.put(Point::new(area.top_left.x, y), &row[..area.size.width as usize]);
        }
        Ok(())
    }
}
