//! The bodies of the targets in fuzz/, which need the crate's insides. Built only by cargo-fuzz.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use clap::ValueEnum;

use crate::config::{Game, Options};
use crate::engine::Engine;
use crate::formats::script::steps::{Step, Steps};
use crate::formats::script::words::{list_at, tail, word_at};
use crate::formats::script::{Quotes, Script};
use crate::formats::{FileError, bmp, dds, localisation, table, text};
use crate::layers::{Blob, Layer, Stack, is_input};
use crate::merge::text::{Shape, Syntax};
use crate::merge::{Arbiter, Preferences, Versions, Whose};
use crate::output::{Format, Look};
use crate::snapshot::{Digests, Snapshot, unpacked_body};
use crate::source::{LayerId, Source, Span};

fn source(bytes: &[u8]) -> Arc<Source> {
    Arc::new(Source::new(LayerId::Mod, "map/fuzzed.txt", None).with_text(bytes.to_vec()))
}

/// Panics if the span is not inside the file.
fn visit(source: &Source, span: Span) {
    source.text(span);
    source.line_and_column(span.start);
    source.line_and_column(span.end);
}

/// The script parser, the skimmer, and the reader of scripts.
pub fn script(bytes: &[u8]) {
    let source = source(bytes);
    let _ = text::inspect(&source);
    skim(&source, Quotes::OnAnyLine);
    skim(&source, Quotes::OnTheirLine);
    read_as_scripts(bytes);
    let mut outermost = Vec::new();
    let in_parts = Script::each_part(&source, |part| {
        outermost.extend(part.root().children().map(|item| (item.key_span(), item.span())));
        Some(())
    });
    match Script::parse(&source) {
        Ok(script) => {
            let whole = script.root().children().map(|item| (item.key_span(), item.span()));
            assert!(in_parts.is_none() || whole.eq(outermost));
            let mut items = vec![script.root()];
            while let Some(item) = items.pop() {
                visit(&source, item.span());
                visit(&source, item.head());
                items.extend(item.children());
            }
        }
        Err(FileError::Syntax(errors)) => {
            assert!(in_parts.is_none());
            errors.iter().for_each(|error| visit(&source, error.span))
        }
        Err(_) => {}
    }
}

/// Reads the bytes as each kind of script, for a check and for a snapshot.
fn read_as_scripts(bytes: &[u8]) {
    let paths = [
        "common/natives/a.txt",
        "common/province_names/a.txt",
        "common/scripted_effects/a.txt",
        "events/a.txt",
        "history/provinces/1.txt",
    ];
    let files = paths.map(|path| (path.to_owned(), Ok(bytes.to_vec())));
    let mut stack = Stack::default();
    stack.push(Layer::in_memory(LayerId::Game, Path::new("fuzzed"), files.into()));
    stack.push(Layer::in_memory(LayerId::Mod, Path::new("mod"), Vec::new()));
    let map = Engine::default().load(&stack);
    let text = source(bytes);
    for file in &map.scripts().files {
        file.references.all.iter().for_each(|reference| visit(&text, reference.span));
    }
    let _ = Snapshot::take(&stack, false);
}

fn skim(source: &Source, quotes: Quotes) {
    let mut steps = Steps::new(&source.bytes, source.text_start(), quotes);
    while let Some(step) = steps.next() {
        if let Step::Value(key, _) | Step::Open(key) = step {
            assert_eq!(key.tail(&source.bytes), tail(source.slice(key.span(&source.bytes))));
            visit(source, key.span(&source.bytes));
        }
        match step {
            Step::Value(_, at) => visit(source, word_at(&source.bytes, at)),
            Step::Open(_) => {
                list_at(&source.bytes, steps.offset()).for_each(|word| visit(source, word))
            }
            Step::Quoted { text, .. } => visit(source, text),
            Step::Close => {}
        }
    }
}

/// The table parser.
pub fn table(bytes: &[u8]) {
    let source = source(bytes);
    for row in table::parse(&source).into_iter().flatten() {
        assert!(!source.slice(row.span).iter().any(|byte| b"\r\n".contains(byte)));
        (0..table::FEWEST_FIELDS)
            .for_each(|field| assert!(!source.slice(row.field(field)).contains(&b';')));
    }
}

/// The reader of the sheets that `edit import` takes.
pub fn sheet(bytes: &[u8]) {
    let Ok(sheet) = crate::ops::import::sheet::Sheet::read(bytes) else { return };
    let mut last = sheet.header_row;
    for row in &sheet.rows {
        assert!(row.number > last && row.cells.len() <= sheet.columns.len());
        last = row.number;
    }
}

/// The localisation parser.
pub fn localisation(bytes: &[u8]) {
    let source = source(bytes);
    localisation::keys(&source).for_each(|key| visit(&source, key));
}

/// The BMP header parser, and the run-length decoder.
pub fn bmp(bytes: &[u8]) {
    let Ok(header) =
        bmp::Header::parse(&bytes[..bytes.len().min(bmp::HEADER_BYTES)], bytes.len() as u64)
    else {
        return;
    };
    if header.run_length_encoded && header.depth == 8 && header.size.pixels() < 1 << 20 {
        let _ = header.unpack(&bytes[header.pixel_offset as usize..]);
    }
}

/// The DDS header parser, the decoders, and the encoder on what they give.
pub fn dds(bytes: &[u8]) {
    let _ = dds::Header::parse(&bytes[..bytes.len().min(dds::HEADER_BYTES)], bytes.len() as u64);
    if let Ok(file) = crate::edit::images::DdsFile::read(bytes.to_vec()) {
        assert_eq!(file.pixels().len() as u64, file.size().pixels());
        file.scaled(crate::formats::Size { width: 6, height: 5 });
    }
}

/// The mod that is fuzzed: the one that `FUZZ_MOD` names, or else the broken sample.
static ROOT: LazyLock<PathBuf> = LazyLock::new(|| {
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("sample_mods/broken");
    dunce::canonicalize(std::env::var_os("FUZZ_MOD").map_or(sample, PathBuf::from)).unwrap()
});

/// The file that an input names on its first line, and its new contents. For a text file they are
/// the rest of the input, so fuzz/seed can start the fuzzer on whole files.
fn changed_file(input: &[u8]) -> Option<(PathBuf, Vec<u8>)> {
    static FILES: LazyLock<HashMap<Vec<u8>, PathBuf>> = LazyLock::new(|| {
        let paths = walkdir::WalkDir::new(&*ROOT).into_iter().map(|it| it.unwrap().into_path());
        let named = paths.filter(|path| path.is_file()).filter_map(|path| {
            let name = path.strip_prefix(&*ROOT).ok()?.to_str()?.replace('\\', "/");
            is_input(&name).then(|| (name.into_bytes(), path))
        });
        named.collect()
    });
    let (name, rest) = input.split_at(memchr::memchr(b'\n', input)?);
    let path = FILES.get(name)?.clone();
    if !name.ends_with(b".bmp") && !name.ends_with(b".dds") {
        return Some((path, rest[1..].into()));
    }
    // An image is too large for an input, which holds edits to it instead.
    let mut content = std::fs::read(&path).unwrap();
    splice(&mut content, &rest[1..]);
    Some((path, content))
}

/// A whole check of a mod with one file changed, with every format and fix.
pub fn check(bytes: &[u8]) {
    static ENGINE: LazyLock<Engine> = LazyLock::new(Engine::default);

    let Some((path, content)) = changed_file(bytes) else { return };
    let options = Options { game: Game::Without, ..Options::new(&*ROOT) };
    let buffers = [(path, Blob::new(content))].into();
    let project = crate::host::open_with_buffers(&options, &buffers, ENGINE.cache());
    let Ok(checked) = project.and_then(|project| ENGINE.check(&project)) else {
        return;
    };
    for finding in &checked.report.findings {
        finding
            .locations
            .iter()
            .filter_map(|place| Some((&place.source, place.span()?)))
            .for_each(|(source, span)| visit(source, span));
        crate::fix::text_fix(&checked.map, finding);
    }
    let formats = Format::value_variants();
    formats[bytes.len() % formats.len()].render(&checked, Look { all: true, ..Look::default() });
    Format::Text.render(&checked, Look::default());
}

/// The reader of snapshots: on the bytes as a file, and on the stored one with the bytes as edits
/// of its body, which no checksum stops. Whatever it accepts is read in full.
pub fn snapshot(bytes: &[u8]) {
    static BODY: LazyLock<Vec<u8>> = LazyLock::new(|| {
        unpacked_body(include_bytes!("../tests/suite/snapshot/stored/v1.snapshot")).unwrap()
    });
    let _ = Snapshot::from_bytes(bytes);
    let mut body = BODY.clone();
    splice(&mut body, bytes);
    let Ok(snapshot) = Snapshot::from_body(&body, Digests::default()) else { return };
    let root = Path::new("fuzzed");
    let mut stack = Stack::default();
    let game = snapshot.game.iter().map(|game| (LayerId::Game, game));
    let parents = (1..).map(LayerId::Parent).zip(&snapshot.parents);
    game.chain(parents).for_each(|(id, layer)| stack.push(layer.open(id, root)));
    stack.push(Layer::in_memory(LayerId::Mod, root, Vec::new()));
    Engine::default().load(&stack).files();
}

/// Each edit is three bytes of offset, one of how much to cut, one of how much to put in, and that.
fn splice(content: &mut Vec<u8>, mut edits: &[u8]) {
    while let [low, middle, high, cut, length, rest @ ..] = edits {
        let start = u32::from_le_bytes([*low, *middle, *high, 0]) as usize % (content.len() + 1);
        let inserted;
        (inserted, edits) = rest.split_at(rest.len().min(usize::from(*length)));
        content
            .splice(start..content.len().min(start + usize::from(*cut)), inserted.iter().copied());
    }
}

/// The merge of text. The input is a base, ours and theirs, with a `|` between them.
pub fn merge(bytes: &[u8]) {
    let mut texts = bytes.splitn(3, |&byte| byte == b'|');
    let [base, ours, theirs] = [(); 3].map(|()| texts.next().unwrap_or_default());
    let is_sound =
        |text: &[u8]| Script::parse(&source(text)).is_ok_and(|it| it.spare_brace.is_none());
    let shapes = [Shape::Lists, Shape::ByProvince, Shape::Blocks, Shape::History];
    let others = [
        Syntax::Script(Shape::Code { named_levels: 1 }),
        Syntax::Definitions,
        Syntax::Adjacencies,
        Syntax::Localisation,
        Syntax::Lines,
    ];
    for (index, syntax) in shapes.map(Syntax::Script).into_iter().chain(others).enumerate() {
        let preferences =
            Preferences { otherwise: Some(Whose::BOTH[bytes.len() % 2]), ..Preferences::default() };
        let mut arbiter = Arbiter::new(&preferences, &|id| id.to_string());
        let file = Source::new(LayerId::Mod, "map/fuzzed.txt", None);
        let merged =
            crate::merge::text::merge(file, syntax, Versions { base, ours, theirs }, &mut arbiter);
        // Only what is merged by lines can lose a brace.
        if index < shapes.len()
            && bytes.is_ascii()
            && [base, ours, theirs].into_iter().all(is_sound)
        {
            assert!(is_sound(&merged), "{syntax:?}: {}", merged.escape_ascii());
        }
    }
}
