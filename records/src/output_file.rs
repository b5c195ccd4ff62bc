//! Files are written whole or not at all, and never over an input.

use std::{
    fs::{self, File},
    io::{BufWriter, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

/// A place to write to. Make it before the long work, so that a bad path costs nothing.
#[derive(Debug)]
pub struct OutputFile {
    /// The path as the user gave it.
    name: PathBuf,
    /// The path without links, so that a link is written through and not replaced.
    real: PathBuf,
}

impl OutputFile {
    /// Checks that `path` can be written and is none of `inputs`, under any name.
    pub fn new<'a>(path: &Path, inputs: impl IntoIterator<Item = &'a Path>) -> Result<OutputFile> {
        let check = || {
            let file = OutputFile { name: path.into(), real: resolve(path)? };
            let is_input = |input: &Path| input.canonicalize().is_ok_and(|real| real == file.real);
            ensure!(!inputs.into_iter().any(is_input), "it is an input, which is never overwritten");
            if let Ok(found) = fs::metadata(&file.real) {
                ensure!(!found.is_dir(), "it is a folder");
                ensure!(!found.permissions().readonly(), "it is read-only");
            }
            if !file.is_device() {
                file.temporary()?;
            }
            Ok(file)
        };
        check().with_context(|| format!("cannot write {}", path.display()))
    }

    /// Whether both name one file.
    pub fn is_same(&self, other: &OutputFile) -> bool {
        self.real == other.real
    }

    /// Replaces the file by what `write` writes. If that fails, the file stays as it was.
    pub fn write<T>(&self, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
        let fill = |file: &File| -> Result<T> {
            let mut out = BufWriter::new(file);
            let value = write(&mut out)?;
            out.flush()?;
            Ok(value)
        };
        let replace = || {
            if self.is_device() {
                return fill(&File::create(&self.real)?);
            }
            let temporary = self.temporary()?;
            let value = fill(temporary.as_file())?;
            if let Ok(old) = fs::metadata(&self.real) {
                temporary.as_file().set_permissions(old.permissions())?;
            }
            temporary.as_file().sync_all()?;
            temporary.persist(&self.real).map_err(|failure| failure.error)?;
            Ok(value)
        };
        replace().with_context(|| format!("cannot write {}", self.name.display()))
    }

    /// Replaces the file by `bytes`.
    pub fn write_bytes(&self, bytes: &[u8]) -> Result<()> {
        self.write(|out| Ok(out.write_all(bytes)?))
    }

    /// A pipe or a device such as /dev/null is written in place: renaming over it would destroy it.
    fn is_device(&self) -> bool {
        fs::metadata(&self.real).is_ok_and(|found| !found.is_file())
    }

    /// A file in the same folder, since only there is a rename atomic.
    fn temporary(&self) -> Result<NamedTempFile> {
        let create = |path: &Path| File::options().write(true).create_new(true).open(path);
        let folder = self.real.parent().context("it names no file")?;
        Ok(tempfile::Builder::new().prefix(".kagetsu-").make_in(folder, create)?)
    }
}

fn resolve(path: &Path) -> Result<PathBuf> {
    if path.exists() {
        // A pipe such as /dev/stdout exists but has no canonical name.
        return Ok(path.canonicalize().unwrap_or_else(|_| path.into()));
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let real = folder.canonicalize().with_context(|| format!("the folder {}", folder.display()))?;
    Ok(real.join(path.file_name().context("it names no file")?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.sgf");
        fs::write(&path, "old").unwrap();
        let file = OutputFile::new(&path, []).unwrap();
        let failed = file.write::<()>(|out| {
            out.write_all(&[b'x'; 100_000])?;
            anyhow::bail!("the disk is full")
        });
        assert!(format!("{:#}", failed.unwrap_err()).ends_with("game.sgf: the disk is full"));
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        file.write_bytes(b"new").unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "new");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_new_file_has_the_permissions_of_any_other() {
        let folder = tempfile::tempdir().unwrap();
        let [whole, plain] = ["whole", "plain"].map(|name| folder.path().join(name));
        OutputFile::new(&whole, []).unwrap().write_bytes(b"text").unwrap();
        fs::write(&plain, b"text").unwrap();
        assert_eq!(whole.metadata().unwrap().permissions(), plain.metadata().unwrap().permissions());
    }

    #[test]
    fn an_input_is_refused_under_any_name() {
        let folder = tempfile::tempdir().unwrap();
        let input = folder.path().join("game.sgf");
        fs::write(&input, "old").unwrap();
        fs::create_dir(folder.path().join("sub")).unwrap();
        let refuses = |name: &str| {
            let error = OutputFile::new(&folder.path().join(name), [input.as_path()]).unwrap_err();
            assert!(format!("{error:#}").contains("it is an input"), "{error:#}");
        };
        refuses("game.sgf");
        refuses("sub/../game.sgf");
        #[cfg(unix)]
        {
            std::os::unix::fs::symlink(&input, folder.path().join("link.sgf")).unwrap();
            refuses("link.sgf");
        }
    }
}
