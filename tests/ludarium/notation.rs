//! How numbers, estimates, drafts and moves are written down and read back.

use ludarium::analysis::{Estimate, decimal, grouped, percent};
use ludarium::draft::{PackError, pack, unpack};
use ludarium::rules::LARGEST_FILE;
use ludarium::rules::chance::Fall;
use ludarium::rules::play::{Move, Moves};

/// The normal quantile for a 95% interval.
const Z: f64 = 1.959_963_984_540_054;

#[test]
fn wilsons_interval_has_its_textbook_values() {
    let even = Estimate::proportion(50, 100);
    assert!((even.low - 0.4038).abs() < 1e-4 && (even.high - 0.5962).abs() < 1e-4);
    let none = Estimate::proportion(0, 10);
    assert!(none.low == 0.0 && (none.high - 0.2775).abs() < 1e-4);
}

#[test]
fn a_mean_comes_from_the_histogram() {
    let mean = Estimate::mean(&[0, 2, 0, 2]).unwrap();
    assert_eq!(mean.value, 2.0);
    assert!((mean.high - 2.0 - Z * (1.0_f64 / 3.0).sqrt()).abs() < 1e-12);
    assert_eq!(Estimate::mean(&[]), None);
}

#[test]
fn a_small_chance_is_not_rounded_to_none() {
    assert_eq!(
        [0.0, 0.0001, 0.5, 0.9999, 1.0].map(|chance| percent(chance, 1)),
        ["0.0%", "<0.1%", "50.0%", ">99.9%", "100.0%"]
    );
}

#[test]
fn a_half_is_rounded_up() {
    assert_eq!([percent(1.0 / 16.0, 1), percent(1.0 / 32.0, 2)], ["6.3%", "3.13%"]);
    assert_eq!(decimal(153.0 / 16.0, 3), "9.563");
    for wins in 1..800_u32 {
        let hundredths = (25 * wins).div_ceil(2);
        let exactly = format!("{}.{:02}%", hundredths / 100, hundredths % 100);
        assert_eq!(percent(f64::from(wins) / 800.0, 2), exactly);
    }
}

#[test]
fn thousands_are_grouped() {
    assert_eq!(grouped(1_002_030), "1,002,030");
}

#[test]
fn an_address_made_by_any_zlib_is_read() {
    assert_eq!(unpack("eJwrySzJSVWwVVAqKc4_vPHwEiUuAEF_Bx8").as_deref(), Ok("title = \"tsoñä\"\n"));
}

#[test]
fn a_link_cut_anywhere_is_refused() {
    let packed = pack(include_str!("../../data/starters/lots.toml"));
    for end in 1..packed.len() {
        assert_eq!(unpack(&packed[..end]), Err(PackError::Damaged), "cut at {end}");
    }
}

#[test]
fn inflating_stops_at_the_size_of_a_ruleset() {
    assert!(unpack(&pack(&" ".repeat(LARGEST_FILE))).is_ok());
    assert_eq!(unpack(&pack(&" ".repeat(LARGEST_FILE + 1))), Err(PackError::TooLarge));
}

#[test]
fn moves_are_written_as_they_are_read() {
    let moves: Moves = "t3f12c1t".parse().unwrap();
    assert_eq!(moves.0[2..], [Move::Throw, Move::Enter(Fall(12)), Move::Choose(1), Move::Throw]);
    assert_eq!(moves.to_string(), "t3f12c1t");
}

#[test]
fn mangled_moves_are_refused() {
    for text in ["x", "f", "c999", "tñ", "3", "t4001", "t99999999999999999999999", "t4000c0"] {
        assert!(text.parse::<Moves>().is_err(), "{text}");
    }
}
