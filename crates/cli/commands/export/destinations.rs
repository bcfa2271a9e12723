//! What each path of an export is to become.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use hiptrix_print::{Layout, PDF_SIGNATURE};

use super::files::LayoutName;
use super::target::{FileFormat, Form, Target, with_suffix};
use crate::error::{Error, bad_input};

pub struct Paths<'a> {
    pub out: &'a Path,
    pub key: Option<&'a Path>,
    pub cover: Option<&'a Path>,
}

impl<'a> Paths<'a> {
    /// The first is that of `out`. Each other has the format of its own ending, or else of the first.
    pub fn targets(
        self,
        layout: LayoutName,
        format: Option<FileFormat>,
        is_a_figure: bool,
    ) -> Result<Vec<Target<'a>>, Error> {
        let names_a_folder = |path: &Path| {
            let has_an_ending = if is_a_figure {
                path.extension().is_some()
            } else {
                FileFormat::by_ending(path).is_some()
            };
            layout == LayoutName::Board && (path.is_dir() || !has_an_ending)
        };
        let usual = if names_a_folder(self.out) {
            Some(FileFormat::Png)
        } else {
            FileFormat::by_ending(self.out)
        };
        let format = format
            .or(usual)
            .ok_or_else(|| bad_input("give --format json, csv, pdf, svg or png"))?;
        let (form, form_of_key) = match layout {
            LayoutName::Worksheet => {
                (Form::Pages(Layout::Worksheet), Form::Pages(Layout::AnswerKey))
            }
            _ if format.is_data() => {
                return Err(bad_input(
                    "JSON and CSV have no --layout: give --format pdf, svg or png",
                ));
            }
            LayoutName::Class => (Form::Pages(Layout::Class), Form::Pages(Layout::ClassKey)),
            LayoutName::Booklet => (Form::Pages(Layout::Booklet), Form::Pages(Layout::AnswerKey)),
            LayoutName::Book => (Form::Pages(Layout::Book), Form::Pages(Layout::AnswerKey)),
            LayoutName::Board if names_a_folder(self.out) => {
                (Form::Boards, Form::Pages(Layout::AnswerKey))
            }
            LayoutName::Board => (Form::Board, Form::Answer),
        };
        let key = self.key.map(|path| match FileFormat::by_ending(path) {
            _ if names_a_folder(path) => Target::new(path, format, Form::Answers),
            Some(data) if data.is_data() => Target::new(path, data, Form::Pages(Layout::AnswerKey)),
            None if form == Form::Board => Err(bad_input("give --key the ending pdf, svg or png")),
            own => Target::new(path, own.unwrap_or(format), form_of_key),
        });
        let cover = self.cover.map(|path| match FileFormat::by_ending(path).unwrap_or(format) {
            data if data.is_data() => Err(bad_input("give --cover the ending pdf, svg or png")),
            format => Target::new(path, format, Form::Pages(Layout::BookCover)),
        });
        [Target::new(self.out, format, form)].into_iter().chain(key).chain(cover).collect()
    }
}

/// The usual name is also a likely one for an editor's own design, so only a PDF of ours is written over unasked.
pub fn cover_path(given: Option<&Path>, book: &Path) -> Result<PathBuf, Error> {
    let path = given.map_or_else(|| with_suffix(book, "cover"), Path::to_owned);
    let mut head = [0; PDF_SIGNATURE.len()];
    let is_ours = File::open(&path).and_then(|mut file| file.read_exact(&mut head)).is_ok()
        && head == PDF_SIGNATURE;
    if given.is_none() && path.exists() && !is_ours {
        return Err(bad_input(format!(
            "the cover would replace {}: say with --cover where it goes, even if that is there",
            path.display()
        )));
    }
    Ok(path)
}
