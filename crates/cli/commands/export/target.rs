//! What `--out` or `--key` names, and the files that it becomes.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use hiptrix_print::{Design, Document, Item, Layout};

use crate::error::{Error, bad_input};
use crate::out_file::OutFile;
use crate::output::json_text;
use crate::puzzle_list::write::{Entry, Listed, PuzzleList};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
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

    fn ending(self) -> String {
        self.to_possible_value().expect("none is hidden").get_name().to_owned()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Puzzles,
    Answers,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Data(Side),
    Pages(Layout),
    /// A folder, with an image for each puzzle.
    Images(Side),
    /// The image of the only puzzle.
    Board,
}

pub struct Target<'a> {
    pub path: &'a Path,
    pub format: FileFormat,
    pub form: Form,
}

/// A target's content, laid out but not yet written.
pub struct Draft<'a> {
    target: &'a Target<'a>,
    contents: Vec<(PathBuf, Content)>,
}

enum Content {
    Data(Vec<u8>),
    Pages(Document),
}

impl Target<'_> {
    fn is_a_folder(&self) -> bool {
        matches!(self.form, Form::Images(_))
    }

    /// Call it before the work, so that a wrong path wastes none.
    pub fn check_writable(&self) -> Result<(), Error> {
        if !self.is_a_folder() {
            return OutFile::create(self.path).map(drop);
        }
        match self.path.ancestors().find(|path| path.exists()) {
            Some(file) if !file.is_dir() => Err(bad_input(format!(
                "cannot write images into {}: {} is not a folder",
                self.path.display(),
                file.display()
            ))),
            _ => Ok(()),
        }
    }

    pub fn draft(&self, puzzles: &[Listed], design: &Design) -> Result<Draft<'_>, Error> {
        let items: Vec<Item> = puzzles.iter().map(|puzzle| puzzle.item.clone()).collect();
        let whole = |content| vec![(self.path.to_owned(), content)];
        let contents = match (self.form, &items[..]) {
            (Form::Data(side), _) => whole(Content::Data(self.data(side, puzzles))),
            (Form::Pages(layout), _) => {
                whole(Content::Pages(Document::new(layout, &items, design)?))
            }
            (Form::Images(side), _) => self.images(side, &items)?,
            (Form::Board, [item]) => whole(Content::Pages(Document::board(item)?)),
            (Form::Board, _) => {
                return Err(bad_input(format!(
                    "{} boards need a folder, but {} is the name of a file",
                    items.len(),
                    self.path.display()
                )));
            }
        };
        Ok(Draft { target: self, contents })
    }

    /// An id always means the same puzzle, so a later export never replaces a different one.
    fn images(&self, side: Side, items: &[Item]) -> Result<Vec<(PathBuf, Content)>, Error> {
        let mut names = HashSet::new();
        let mut images = Vec::new();
        for item in items {
            let (kind, image) = match side {
                Side::Puzzles => ("", Document::board(item)?),
                Side::Answers => ("-answer", Document::answer(item)?),
            };
            let date = item.date.map_or_else(String::new, |date| format!("{date}-"));
            let name = format!("{date}{}{kind}.{}", item.start.id(), self.format.ending());
            if names.insert(name.clone()) {
                images.push((self.path.join(name), Content::Pages(image)));
            }
        }
        Ok(images)
    }

    fn data(&self, side: Side, puzzles: &[Listed]) -> Vec<u8> {
        let entry = |puzzle: &Listed| {
            let mut entry = Entry::from(puzzle);
            entry.line = (side == Side::Answers).then(|| puzzle.item.line.clone());
            entry
        };
        let list = PuzzleList { puzzles: puzzles.iter().map(entry).collect() };
        match side {
            _ if self.format == FileFormat::Json => json_text(&list).into(),
            Side::Puzzles => list.export_table().without("line").csv(),
            // Without a byte order mark, Excel misreads × and √.
            Side::Answers => ["\u{feff}".as_bytes(), &list.export_table().csv()].concat(),
        }
    }
}

impl Draft<'_> {
    pub fn is_thinned(&self) -> bool {
        self.contents.iter().any(|(_, content)| match content {
            Content::Pages(document) => document.is_thinned(),
            Content::Data(_) => false,
        })
    }

    /// Gives each file's path, its content and its first page. A PNG holds only one page, so
    /// `sheet.png` goes on in `sheet-2.png`.
    fn files(&self) -> impl Iterator<Item = (PathBuf, &Content, usize)> {
        self.contents.iter().flat_map(|(path, content)| {
            let count = match content {
                Content::Pages(pages) if self.target.format == FileFormat::Png => {
                    pages.page_count()
                }
                _ => 1,
            };
            (0..count).map(move |page| (path_of_page(path, page), content, page))
        })
    }

    pub fn paths(&self) -> Vec<PathBuf> {
        self.files().map(|(path, ..)| path).collect()
    }

    /// Finds a file that an earlier, longer export may have left, and that would pass for the next page.
    pub fn stale_page(&self) -> Option<PathBuf> {
        let Target { path, format, form } = self.target;
        let is_numbered = *format == FileFormat::Png && matches!(form, Form::Pages(_));
        Some(path_of_page(path, self.files().count())).filter(|next| is_numbered && next.exists())
    }

    /// Says where it goes, for a person.
    pub fn place(&self) -> String {
        match &self.paths()[..] {
            [first, .., last] if !self.target.is_a_folder() => {
                format!("{} through {}", first.display(), last.display())
            }
            _ => self.target.path.display().to_string(),
        }
    }

    pub fn write(&self) -> Result<(), Error> {
        let Target { path, format, .. } = self.target;
        if self.target.is_a_folder() {
            fs::create_dir_all(path).map_err(|cause| {
                bad_input(format!("cannot make the folder {}: {}", path.display(), cause.kind()))
            })?;
        }
        for (index, (path, content, page)) in self.files().enumerate() {
            let file =
                if index == 0 { OutFile::create(&path) } else { OutFile::create_another(&path) }?;
            match (content, format) {
                (Content::Data(bytes), _) => file.finish(bytes),
                (Content::Pages(pages), FileFormat::Png) => file.finish(&pages.png(page)),
                (Content::Pages(pages), FileFormat::Svg) => file.finish(pages.svg().as_bytes()),
                (Content::Pages(pages), _) => file.finish(&pages.pdf()),
            }?;
        }
        Ok(())
    }
}

/// Pages count from 0 here, and from 1 in names.
fn path_of_page(first: &Path, page: usize) -> PathBuf {
    if page == 0 {
        return first.to_owned();
    }
    let mut name = first.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{}.", page + 1));
    name.push(first.extension().unwrap_or("png".as_ref()));
    first.with_file_name(name)
}
