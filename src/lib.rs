//! An archive of the evidence for traditional games, in which each game can be played and each
//! rule shows the evidence that it rests on.
//!
//! Callers want [`rules`] and [`analysis`] for games, [`catalogue`] and [`store`] for records, and
//! [`formats`] and [`exchange`] for files. The hidden modules serve the program, and keep their paths.

#[doc(hidden)]
pub mod accounts;
pub mod analysis;
pub mod catalogue;
#[doc(hidden)]
pub mod cli;
pub mod collection;
#[doc(hidden)]
pub mod draft;
pub mod drawing;
pub mod exchange;
pub mod formats;
mod leaks;
mod matches;
mod playing;
pub mod reconstruction;
pub mod rules;
mod sorting;
pub mod store;
mod type_errors;
mod upgrade;
pub mod web;
mod words;
