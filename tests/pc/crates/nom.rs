//! A recursive parser of arithmetic.

#![no_std]

extern crate alloc;

use core::fmt::{Formatter, Result};

use nom::branch::alt;
use nom::character::complete::{char, i64, one_of, space0};
use nom::combinator::all_consuming;
use nom::multi::many0;
use nom::sequence::delimited;
use nom::{IResult, Parser};

fn factor(input: &str) -> IResult<&str, i64> {
    delimited(space0, alt((i64, delimited(char('('), sum, char(')')))), space0).parse(input)
}

fn product(input: &str) -> IResult<&str, i64> {
    let (rest, (first, others)) = (factor, many0((one_of("*/"), factor))).parse(input)?;
    Ok((
        rest,
        others.into_iter().fold(first, |left, (sign, right)| if sign == '*' { left * right } else { left / right }),
    ))
}

fn sum(input: &str) -> IResult<&str, i64> {
    let (rest, (first, others)) = (product, many0((one_of("+-"), product))).parse(input)?;
    Ok((
        rest,
        others.into_iter().fold(first, |left, (sign, right)| if sign == '+' { left + right } else { left - right }),
    ))
}

pub fn report(f: &mut Formatter) -> Result {
    for input in ["1 + 2 * 3", "((((7 - 10) * 4)) / -5)", "3000000000 * 3000000000 / 7", "2 * (3 + ", "x"] {
        writeln!(
            f,
            "{input} = {:?}",
            all_consuming(sum).parse(input).map(|(_, value)| value).map_err(|error| error.map(|error| error.code))
        )?;
    }
    Ok(())
}
