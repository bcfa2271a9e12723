//! Where an editor exports, and looks at what came out.

use std::fs::{self, File};
use std::io::BufReader;
use std::process::Command;

use serde_json::Value;
use tempfile::{TempDir, tempdir};

use crate::support::{Ran, command, data};

/// A folder that holds a week's archive, from 2026-01-05, under the usual name.
pub struct Desk(pub TempDir);

impl Desk {
    pub fn new() -> Self {
        let folder = tempdir().unwrap();
        fs::copy(data("archive-v1.sqlite"), folder.path().join("hiptrix-archive.sqlite")).unwrap();
        Self(folder)
    }

    pub fn export(&self, options: &str) -> Ran {
        command(&format!("export {options}")).current_dir(&self.0).output().unwrap().into()
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    /// Gives one field of each puzzle in a JSON file.
    pub fn fields(&self, name: &str, field: &str) -> Vec<Value> {
        let list: Value = serde_json::from_str(&self.read(name)).unwrap();
        list["puzzles"].as_array().unwrap().iter().map(|puzzle| puzzle[field].clone()).collect()
    }

    pub fn texts(&self, name: &str, field: &str) -> Vec<String> {
        self.fields(name, field).iter().map(|text| text.as_str().unwrap().to_owned()).collect()
    }

    pub fn names_in(&self, folder: &str) -> Vec<String> {
        let files = fs::read_dir(self.0.path().join(folder)).unwrap();
        let mut names: Vec<_> =
            files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn poppler(&self, line: &str) -> String {
        let mut words = line.split(' ');
        let mut program = Command::new(words.next().unwrap());
        let ran = Ran::from(program.args(words).current_dir(&self.0).output().expect("Poppler"));
        assert!(ran.code == Some(0) && ran.err.is_empty(), "{ran:?}");
        ran.out
    }

    /// Gives the addresses in a PNG's QR codes.
    pub fn scan(&self, name: &str) -> Vec<String> {
        let file = BufReader::new(File::open(self.0.path().join(name)).unwrap());
        let mut reader = png::Decoder::new(file).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        let image = reader.next_frame(&mut pixels).unwrap();
        let red = |x, y| pixels[y * image.line_size + x * image.color_type.samples()];
        let [width, height] = [image.width, image.height].map(|side| side as usize);
        let mut page = rqrr::PreparedImage::prepare_from_greyscale(width, height, red);
        let codes = page.detect_grids();
        codes.iter().filter_map(|code| Some(code.decode().ok()?.1)).collect()
    }
}
