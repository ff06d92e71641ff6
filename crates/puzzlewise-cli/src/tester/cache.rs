//! Builds that are kept from one test to the next, in the user's cache folder.
//!
//! An entry is one file, which appears whole or not at all, so tests need no lock. It holds a
//! checksum, a line of JSON, and then the files that were built. Whatever fails here only means
//! that a program is built again.
//!
//! No entry is held in memory: a precompiled header would raise our peak, which hides a program's.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use blake3::{Hash, Hasher, OUT_LEN};
use etcetera::BaseStrategy;
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

/// A precompiled header takes about a tenth of this.
const MAX_BYTES: u64 = 1 << 30;

const AFTER_CHECKSUM: SeekFrom = SeekFrom::Start(OUT_LEN as u64);

pub struct Cache {
    pub folder: PathBuf,
    max_bytes: u64,
}

#[derive(Serialize, Deserialize)]
struct Manifest {
    /// Each file that the build read or looked for, with the hash of what it held.
    dependencies: Vec<(PathBuf, Option<String>)>,
    /// With their lengths.
    outputs: Vec<(PathBuf, u64)>,
}

impl Cache {
    pub fn of_user() -> Result<Self> {
        let folders = etcetera::choose_base_strategy().context("cannot find your cache folder")?;
        Ok(Self {
            folder: folders.cache_dir().join("puzzlewise").join("builds"),
            max_bytes: MAX_BYTES,
        })
    }

    pub fn is_writable(&self) -> bool {
        self.new_file().is_ok()
    }

    /// Writes the outputs into `folder`, if the entry is whole and its dependencies are unchanged.
    pub fn restore(&self, key: Hash, folder: &Path) -> Result<()> {
        let path = self.folder.join(key.to_string());
        let mut file = File::open(&path)?;
        let mut stored = [0; OUT_LEN];
        file.read_exact(&mut stored)?;
        ensure!(checksum(key, &file)? == stored, "it is damaged");
        file.seek(AFTER_CHECKSUM)?;
        let (mut entry, mut manifest) = (BufReader::new(&file), String::new());
        entry.read_line(&mut manifest)?;
        let manifest: Manifest = serde_json::from_str(&manifest)?;
        let is_current = manifest.dependencies.iter().all(|(path, hash)| *hash == hash_of(path));
        ensure!(is_current, "it is out of date");
        for (name, length) in manifest.outputs {
            let output = folder.join(name);
            fs::create_dir_all(output.parent().unwrap_or(folder))?;
            let copied = io::copy(&mut entry.by_ref().take(length), &mut new_executable(&output)?)?;
            ensure!(copied == length, "it is cut short");
        }
        // The entries that were used longest ago are removed first.
        let _ = File::options()
            .write(true)
            .open(path)
            .and_then(|it| it.set_modified(SystemTime::now()));
        Ok(())
    }

    /// Keeps the `outputs` in `folder`, of a build that began at `started`.
    pub fn store(
        &self,
        key: Hash,
        (folder, outputs): (&Path, &[PathBuf]),
        dependencies: Vec<PathBuf>,
        started: SystemTime,
    ) -> Result<()> {
        let hashed = dependencies.into_iter().map(|path| (hash_of(&path), path));
        let dependencies = Vec::from_iter(hashed.map(|(hash, path)| (path, hash)));
        let modified = |path: &Path| path.metadata().and_then(|facts| facts.modified());
        ensure!(
            !dependencies.iter().any(|(path, _)| modified(path).is_ok_and(|time| time >= started)),
            "a file changed during the build"
        );
        let sized =
            outputs.iter().map(|name| Ok((name.clone(), folder.join(name).metadata()?.len())));
        let manifest = Manifest { dependencies, outputs: sized.collect::<io::Result<_>>()? };

        let mut file = self.new_file()?;
        file.seek(AFTER_CHECKSUM)?;
        writeln!(file, "{}", serde_json::to_string(&manifest)?)?;
        for name in outputs {
            io::copy(&mut File::open(folder.join(name))?, file.as_file_mut())?;
        }
        let checksum = checksum(key, file.as_file())?;
        file.rewind()?;
        file.write_all(checksum.as_bytes())?;
        file.persist(self.folder.join(key.to_string()))?;
        Ok(self.trim_to(self.max_bytes)?)
    }

    /// In bytes.
    pub fn size(&self) -> io::Result<u64> {
        Ok(self.entries()?.iter().map(|(_, bytes, _)| bytes).sum())
    }

    /// Removes the entries that were used longest ago, until the rest take at most `bytes`.
    pub fn trim_to(&self, bytes: u64) -> io::Result<()> {
        let mut total = 0;
        for (_, length, path) in self.entries()? {
            total += length.max(1);
            match (total > bytes).then(|| fs::remove_file(path)) {
                Some(Err(error)) if error.kind() != ErrorKind::NotFound => return Err(error),
                _ => {}
            }
        }
        Ok(())
    }

    /// The latest used first. The files of a test that was killed while it wrote are among them.
    fn entries(&self) -> io::Result<Vec<(SystemTime, u64, PathBuf)>> {
        let listing = match fs::read_dir(&self.folder) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            listing => listing?,
        };
        let mut entries = Vec::from_iter(listing.flatten().filter_map(|entry| {
            let facts = entry.metadata().ok().filter(|facts| facts.is_file())?;
            Some((facts.modified().ok()?, facts.len(), entry.path()))
        }));
        entries.sort_by(|first, second| second.cmp(first));
        Ok(entries)
    }

    fn new_file(&self) -> io::Result<NamedTempFile> {
        fs::create_dir_all(&self.folder).and_then(|()| NamedTempFile::new_in(&self.folder))
    }
}

fn checksum(key: Hash, mut entry: &File) -> io::Result<Hash> {
    entry.seek(AFTER_CHECKSUM)?;
    Ok(Hasher::new_keyed(key.as_bytes()).update_reader(entry)?.finalize())
}

fn hash_of(path: &Path) -> Option<String> {
    path.is_file().then(|| fs::read(path).ok())?.map(|bytes| blake3::hash(&bytes).to_string())
}

fn new_executable(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o700);
    options.write(true).create(true).truncate(true).open(path)
}

#[test]
fn the_entries_that_were_used_longest_ago_make_room() {
    let [folder, built] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let cache = Cache { folder: folder.path().into(), max_bytes: 2500 };
    fs::write(built.path().join("program"), [0; 1000]).unwrap();
    let keys = [0, 1, 2].map(|number| blake3::hash(&[number]));
    let store = |key: Hash| {
        cache.store(key, (built.path(), &["program".into()]), vec![], SystemTime::now()).unwrap()
    };
    for key in &keys[..2] {
        store(*key);
        let file = File::options().write(true).open(folder.path().join(key.to_string())).unwrap();
        file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    }
    cache.restore(keys[0], built.path()).unwrap();
    store(keys[2]);
    assert_eq!(keys.map(|key| cache.restore(key, built.path()).is_ok()), [true, false, true]);
}
