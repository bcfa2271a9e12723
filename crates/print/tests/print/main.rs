//! Pages are read here as SVG. The command's tests read them as PDF, with other people's programs.

mod answers;
mod board;
mod book;
mod booklet;
mod chart;
mod class;
mod common;
mod figure;
mod language;
mod layout;
mod text;
mod worksheet;
