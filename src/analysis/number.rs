//! Numbers as a reader would write them. Templates pass them by reference.

use std::borrow::Borrow;

/// A chance in per cent. One that is only nearly impossible or certain is not shown as being so.
pub fn percent(chance: impl Borrow<f64>, places: usize) -> String {
    let least = 0.1_f64.powi(places as i32);
    match 100.0 * chance.borrow() {
        share if share > 1e-9 && share < least / 2.0 => format!("<{least:.places$}%"),
        share if share < 100.0 - 1e-9 && share >= 100.0 - least / 2.0 => {
            format!(">{:.places$}%", 100.0 - least)
        }
        share => decimal(share, places) + "%",
    }
}

/// A number to so many places. Lots give many exact halves, such as 6.25, and those are rounded up.
pub fn decimal(number: impl Borrow<f64>, places: usize) -> String {
    // Formatting alone rounds a half to even, and a quotient may fall a few bits short of its half.
    format!("{:.places$}", number.borrow() * (1.0 + 8.0 * f64::EPSILON))
}

/// A whole number with commas between its thousands.
pub fn grouped(number: impl Borrow<u64>) -> String {
    let number = *number.borrow();
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}
