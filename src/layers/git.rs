//! A mod as it was at a git revision, read into memory. The work tree is never touched.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use super::layer::Unpacked;
use super::{Layer, is_map_input};
use crate::finding::{Error, LayerId, decode};
use crate::formats::limits;

const SYMBOLIC_LINK: &str = "120000";

struct TreeFile {
    path: String,
    object: String,
    size: u64,
    is_link: bool,
}

/// The mod in `folder` at `revision`. It has no files if the folder is newer than that.
pub(crate) fn layer_at(folder: &Path, revision: &str) -> Result<Layer, Error> {
    let commit = resolve(folder, revision)?;
    // Run in a subfolder, `ls-tree` lists that folder alone, with paths relative to it.
    let tree = git(folder, &["ls-tree", "-r", "-z", "--long", &commit])?;
    let files: Vec<_> = tree
        .split(|&byte| byte == 0)
        .filter_map(tree_file)
        .filter(|file| is_map_input(&file.path))
        .collect();
    if let Some(link) = files.iter().find(|file| file.is_link) {
        let message =
            format!("at {revision}, {} is a link, so git does not hold its contents", link.path);
        return Err(Error::new(message).advise("use a baseline file in place of a revision"));
    }
    let contents = read_objects(folder, &files)?;
    let mut room = limits::ARCHIVE_BYTES;
    let mut unpacked: Vec<Unpacked> = Vec::new();
    for (file, bytes) in files.into_iter().zip(contents) {
        let bytes = match lfs_object(&bytes) {
            Some(object) => read_lfs_object(folder, object, &file.path, revision)?,
            None => bytes,
        };
        room = room.checked_sub(bytes.len() as u64).ok_or_else(too_large)?;
        unpacked.push((file.path, Ok(bytes)));
    }
    Ok(Layer::in_memory(LayerId::Mod, folder, unpacked))
}

fn resolve(folder: &Path, revision: &str) -> Result<String, Error> {
    if !folder.is_dir() {
        return Err(Error::new(format!(
            "{} is a zip, which has no git revisions",
            folder.display()
        )));
    }
    let is_shallow = git(folder, &["rev-parse", "--is-shallow-repository"])?.starts_with(b"true");
    let commit = format!("{revision}^{{commit}}");
    match git(folder, &["rev-parse", "--verify", "--quiet", "--end-of-options", &commit]) {
        Ok(hash) => Ok(decode(hash.trim_ascii()).into_owned()),
        Err(_) if is_shallow => Err(Error::new(format!("this is a shallow clone, and it does not hold `{revision}`"))
            .advise("run `git fetch --unshallow`; in CI, set `fetch-depth: 0` (GitHub) or `GIT_DEPTH: 0` (GitLab)")),
        Err(_) => Err(Error::new(format!("git knows no revision `{revision}`"))
            .advise("check its spelling; a branch of the remote may need `git fetch` and the prefix `origin/`")),
    }
}

/// Parses `mode blob object size<TAB>path`.
fn tree_file(line: &[u8]) -> Option<TreeFile> {
    let line = decode(line);
    let (facts, path) = line.split_once('\t')?;
    let [mode, "blob", object, size] = facts.split_whitespace().collect::<Vec<_>>()[..] else {
        return None;
    };
    let (path, object) = (path.to_owned(), object.to_owned());
    Some(TreeFile { path, object, size: size.parse().ok()?, is_link: mode == SYMBOLIC_LINK })
}

fn read_objects(folder: &Path, files: &[TreeFile]) -> Result<Vec<Vec<u8>>, Error> {
    if files.iter().map(|file| file.size).sum::<u64>() > limits::ARCHIVE_BYTES {
        return Err(too_large());
    }
    let mut command = command(folder, &["cat-file", "--batch"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().map_err(no_git)?;
    let (requests, answers) = (child.stdin.take(), child.stdout.take());
    let contents = std::thread::scope(|scope| {
        // On a thread of its own, or both pipes would fill and each side wait for the other.
        scope.spawn(|| {
            let mut requests = requests?;
            files.iter().try_for_each(|file| writeln!(requests, "{}", file.object)).ok()
        });
        let mut answers = BufReader::new(answers?);
        let read = |file: &TreeFile| {
            answers.skip_until(b'\n').ok()?;
            let mut bytes = vec![0; file.size as usize];
            answers.read_exact(&mut bytes).ok()?;
            answers.skip_until(b'\n').ok()?;
            Some(bytes)
        };
        files.iter().map(read).collect::<Option<Vec<_>>>()
    });
    let _ = child.wait();
    contents.ok_or_else(|| Error::new("git could not read the files of that revision"))
}

/// The hash in a Git LFS pointer.
fn lfs_object(bytes: &[u8]) -> Option<&str> {
    let pointer = std::str::from_utf8(bytes.strip_prefix(b"version https://git-lfs")?).ok()?;
    let object = pointer.lines().find_map(|line| line.strip_prefix("oid sha256:"))?;
    object.bytes().all(|byte| byte.is_ascii_hexdigit()).then_some(object)
}

fn read_lfs_object(
    folder: &Path,
    object: &str,
    file: &str,
    revision: &str,
) -> Result<Vec<u8>, Error> {
    let git_folder = git(folder, &["rev-parse", "--git-common-dir"])?;
    let store = folder.join(&*decode(git_folder.trim_ascii())).join("lfs/objects");
    let shards = object.get(..2).zip(object.get(2..4));
    shards.and_then(|(a, b)| std::fs::read(store.join(a).join(b).join(object)).ok()).ok_or_else(
        || {
            Error::new(format!(
                "{file} is kept in Git LFS, and its contents at {revision} are not in this clone"
            ))
            .advise(format!("run `git lfs fetch origin {revision}` first"))
        },
    )
}

fn command(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new("git");
    // In a hook, git sets these relative to the top of the repository, where we may not be.
    command.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE").env_remove("GIT_INDEX_FILE");
    command.current_dir(folder).args(arguments);
    command
}

fn git(folder: &Path, arguments: &[&str]) -> Result<Vec<u8>, Error> {
    let output = command(folder, arguments).output().map_err(no_git)?;
    if output.status.success() {
        return Ok(output.stdout);
    }
    let said = decode(output.stderr.trim_ascii());
    let first_line = said.lines().next().unwrap_or_default().trim_start_matches("fatal: ");
    Err(Error::cannot("read the git history of", folder, first_line))
}

fn no_git(error: std::io::Error) -> Error {
    Error::new(format!("cannot run git: {error}")).advise("install git, and put it on the PATH")
}

fn too_large() -> Error {
    let most = limits::mebibytes(limits::ARCHIVE_BYTES);
    Error::new(format!("the map files of that revision are past the limit of {most}"))
}
