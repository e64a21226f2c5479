//! Workbooks, read by calamine. Each sheet becomes CSV, so that one reader decides what its rows mean.
//!
//! It is a crate of its own so that neither the library nor the other modules have to compile calamine.

#[cfg(target_arch = "wasm32")]
mod memory;
mod sheet;

use std::io::{self, Cursor, Read};

use calamine::{Error, Ods, OdsError, Reader, SheetType, SheetVisible, Sheets, XlsxError, open_workbook_auto_from_rs};
use wasm_bindgen::prelude::*;
use zip::ZipArchive;

/// A sheet's XML takes several times the bytes of its CSV.
const MAX_UNPACKED: u64 = 200 << 20;
/// Of all sheets together, as CSV.
const MAX_TEXT: usize = 100 << 20;

const UNREADABLE: &str = "table.notWorkbook";
const TOO_LARGE: &str = "limit.workbook";

type File<'a> = Cursor<&'a [u8]>;

#[wasm_bindgen(getter_with_clone)]
pub struct Sheet {
    #[wasm_bindgen(readonly)]
    pub name: String,
    #[wasm_bindgen(readonly)]
    pub text: String,
    /// How many cells are filled, outside its fullest column. A page of notes has next to none.
    #[wasm_bindgen(readonly)]
    pub cells: usize,
    #[wasm_bindgen(readonly)]
    pub hidden: bool,
}

/// The sheets that hold anything. Throws the code of a refusal.
#[wasm_bindgen(js_name = readSheets)]
pub fn read_sheets(bytes: &[u8]) -> Result<Vec<Sheet>, String> {
    let mut workbook = open(Cursor::new(bytes))?;
    let (mut sheets, mut room) = (Vec::new(), MAX_TEXT);
    for listed in workbook.sheets_metadata().to_vec() {
        if listed.typ != SheetType::WorkSheet {
            continue;
        }
        let range = workbook.worksheet_range(&listed.name).map_err(refusal_for)?;
        if !range.is_empty() {
            let text = sheet::to_csv(&range, room).ok_or(TOO_LARGE)?;
            room -= text.len();
            let (cells, hidden) = (sheet::cells_beside_fullest_column(&range), listed.visible != SheetVisible::Visible);
            sheets.push(Sheet { name: listed.name, text, cells, hidden });
        }
    }
    Ok(sheets)
}

fn open(file: File) -> Result<Sheets<File>, &'static str> {
    if let Ok(mut archive) = ZipArchive::new(file.clone()) {
        check_unpacked_size(&mut archive)?;
        // An .ods is read whole as it is opened, and opening by trial would hide why it failed.
        if archive.index_for_name("content.xml").is_some() {
            return Ods::new(file).map(Sheets::Ods).map_err(|error| refusal_for(error.into()));
        }
    }
    open_workbook_auto_from_rs(file).map_err(refusal_for)
}

fn refusal_for(error: Error) -> &'static str {
    match error {
        Error::Xlsx(XlsxError::CellLimitExceeded { .. }) | Error::Ods(OdsError::CellLimitExceeded { .. }) => TOO_LARGE,
        _ => UNREADABLE,
    }
}

/// The sizes that the archive states are checked first, and then that they are true.
fn check_unpacked_size(archive: &mut ZipArchive<File>) -> Result<(), &'static str> {
    let mut room = MAX_UNPACKED;
    for index in 0..archive.len() {
        let entry = archive.by_index(index).or(Err(UNREADABLE))?;
        let stated = entry.size();
        room = room.checked_sub(stated).ok_or(TOO_LARGE)?;
        if io::copy(&mut entry.take(stated + 1), &mut io::sink()).ok() != Some(stated) {
            return Err(UNREADABLE);
        }
    }
    Ok(())
}
