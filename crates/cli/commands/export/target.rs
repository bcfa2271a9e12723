//! What `--out` or `--key` names, and the files that it becomes.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use clap::ValueEnum;
use hiptrix_print::{Brand, Design, Document, Error as PrintError, Item, Layout};
use rayon::prelude::*;
use serde_json::json;

use crate::error::{Error, bad_input};
use crate::out_file::OutFile;
use crate::output::tell;
use crate::puzzle_list::Listed;
use crate::table::Table;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum FileFormat {
    Json,
    Csv,
    Pdf,
    Svg,
    Png,
}

impl FileFormat {
    pub fn by_ending(path: &Path) -> Option<Self> {
        Self::from_str(path.extension()?.to_str()?, true).ok()
    }

    pub fn is_data(self) -> bool {
        matches!(self, Self::Json | Self::Csv)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// In JSON or CSV, this is a list, which has the lines if it is an answer key.
    Pages(Layout),
    /// A folder, with an image of each puzzle.
    Boards,
    /// A folder, with an image of each answer.
    Answers,
    /// The image of the only puzzle.
    Board,
    /// The image of the only answer.
    Answer,
}

/// An answer by itself is at most so many points wide, which fits a column of 9 cm.
const COLUMN: f32 = 255.0;

/// A file's bytes are made only as it is written, so that one image is in memory at a time.
type Render = Box<dyn Fn() -> Vec<u8>>;

pub struct Target<'a> {
    pub path: &'a Path,
    pub format: FileFormat,
    pub form: Form,
    /// It is empty until the puzzles are laid out.
    files: Vec<(PathBuf, Render)>,
    pub is_thinned: bool,
    pub pages: usize,
}

impl<'a> Target<'a> {
    /// Refuses a path that cannot be written, so that no work is wasted on it.
    pub fn new(path: &'a Path, format: FileFormat, form: Form) -> Result<Self, Error> {
        let target = Self { path, format, form, files: Vec::new(), is_thinned: false, pages: 0 };
        if !target.is_a_folder() {
            return OutFile::create(path).map(|_| target);
        }
        match path.ancestors().find(|path| path.exists()) {
            Some(file) if !file.is_dir() => Err(bad_input(format!(
                "cannot write images into {}: {} is not a folder",
                path.display(),
                file.display()
            ))),
            _ => Ok(target),
        }
    }

    fn is_a_folder(&self) -> bool {
        matches!(self.form, Form::Boards | Form::Answers)
    }

    pub fn lay_out(&mut self, puzzles: &[Listed], design: &Design) -> Result<(), Error> {
        let draws_no_answer = self.format.is_data()
            || matches!(
                self.form,
                Form::Boards | Form::Board | Form::Pages(Layout::Worksheet | Layout::Class)
            );
        let item = |puzzle: &Listed| {
            if draws_no_answer { puzzle.item.clone() } else { puzzle.with_graded_line() }
        };
        let items: Vec<Item> = puzzles.par_iter().map(item).collect();
        match (self.form, &items[..]) {
            (Form::Pages(layout), _) if self.format.is_data() => {
                let bytes = data(puzzles, self.format, layout == Layout::AnswerKey);
                self.files.push((self.path.into(), Box::new(move || bytes.clone())));
                Ok(())
            }
            (Form::Pages(layout), _) => self.add(self.path, Document::new(layout, &items, design)),
            (Form::Boards | Form::Answers, _) => self.add_images(&items, &design.brand),
            (Form::Board, [item]) => self.add(self.path, Document::board(item, &design.brand)),
            (Form::Answer, [item]) => {
                self.add(self.path, Document::answer(item, COLUMN, &design.brand))
            }
            (Form::Board | Form::Answer, _) => Err(bad_input(format!(
                "{} boards need a folder, but {} is the name of a file",
                items.len(),
                self.path.display()
            ))),
        }
    }

    /// An image is named by its puzzle's id, so a later export never replaces a different one.
    fn add_images(&mut self, items: &[Item], brand: &Brand) -> Result<(), Error> {
        let is_key = self.form == Form::Answers;
        let suffix = if is_key { "-answer" } else { "" };
        let draw = |item| {
            if is_key {
                Document::answer(item, COLUMN, brand)
            } else {
                Document::board(item, brand)
            }
        };
        let ending = format!("{:?}", self.format).to_lowercase();
        let mut names = HashSet::new();
        for item in items {
            let date = item.date.map_or_else(String::new, |date| format!("{date}-"));
            let name = format!("{date}{}{suffix}.{ending}", item.start.id());
            if names.insert(name.clone()) {
                self.add(&self.path.join(name), draw(item))?;
            }
        }
        Ok(())
    }

    /// A PNG holds only one page, so `sheet.png` goes on in `sheet-2.png`.
    fn add(&mut self, path: &Path, document: Result<Document, PrintError>) -> Result<(), Error> {
        let document = Rc::new(document.map_err(bad_input)?);
        self.is_thinned |= document.is_thinned();
        self.pages += document.page_count();
        let format = self.format;
        for page in 0..if format == FileFormat::Png { document.page_count() } else { 1 } {
            let document = document.clone();
            let render = move || match format {
                FileFormat::Png => document.png(page),
                FileFormat::Svg => document.svg().into(),
                _ => document.pdf(),
            };
            self.files.push((path_of_page(path, page), Box::new(render)));
        }
        Ok(())
    }

    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.files.iter().map(|(path, _)| path)
    }

    /// Says where it goes, for a person.
    pub fn place(&self) -> String {
        match &self.files[..] {
            [(first, _), .., (last, _)] if !self.is_a_folder() => {
                format!("{} through {}", first.display(), last.display())
            }
            _ => self.path.display().to_string(),
        }
    }

    pub fn write(&self) -> Result<(), Error> {
        if self.is_a_folder() {
            fs::create_dir_all(self.path).map_err(|cause| {
                let folder = self.path.display();
                bad_input(format!("cannot make the folder {folder}: {}", cause.kind()))
            })?;
        }
        for (index, (path, render)) in self.files.iter().enumerate() {
            let create = if index == 0 { OutFile::create } else { OutFile::create_another };
            create(path)?.finish(&render())?;
        }
        // An earlier, longer export may have left a file that would pass for the next page.
        let next = path_of_page(self.path, self.files.len());
        if self.format == FileFormat::Png && matches!(self.form, Form::Pages(_)) && next.exists() {
            tell(&format!("warning: {} is older, and is no page of this export", next.display()));
        }
        Ok(())
    }
}

fn data(puzzles: &[Listed], format: FileFormat, has_lines: bool) -> Vec<u8> {
    let mut entries = Vec::from_iter(puzzles.iter().map(Listed::entry));
    for (entry, puzzle) in entries.iter_mut().zip(puzzles).filter(|_| has_lines) {
        entry["line"] = json!(puzzle.item.line);
    }
    let columns = ["id", "date", "game", "position", "rules", "grade", "score", "line"];
    let table = Table::of_json(&columns, &entries);
    match format {
        FileFormat::Json => format!("{:#}\n", json!({ "puzzles": entries })).into(),
        // Without a byte order mark, Excel misreads × and √.
        _ if has_lines => ["\u{feff}".as_bytes(), &table.csv()].concat(),
        _ => table.without("line").csv(),
    }
}

/// Pages count from 0 here, and from 1 in names.
fn path_of_page(first: &Path, page: usize) -> PathBuf {
    if page == 0 { first.to_owned() } else { with_suffix(first, &(page + 1).to_string()) }
}

/// Makes `book-cover.pdf` of `book.pdf`.
pub fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{suffix}"));
    name.extend(path.extension().into_iter().flat_map(|ending| [".".as_ref(), ending]));
    path.with_file_name(name)
}
