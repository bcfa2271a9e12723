mod board;
mod common;
mod figure;
mod layout;
mod pdf;
mod sheets;
