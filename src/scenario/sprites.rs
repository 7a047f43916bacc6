//! Choosing each species' sprite: a built-in one, or the author's own PNG.

use std::sync::Arc;

use super::appearance::{least_used_sprite, parse_sprite, sprite_named_in};
use super::named_files::{Files, is_picture_name};
use super::pixels::Pixels;
use super::problem::{Problems, key_path};
use super::spec::Spec;
use crate::Error;
use crate::organism::{Art, Kind, Sprite};

/// One for each species. A species with a PNG also gets a built-in sprite, which is not drawn.
pub(super) fn sprites(spec: &Spec, files: &mut Files, problems: &mut Problems) -> Vec<(Sprite, Option<Arc<Art>>)> {
    let (mut sprites, mut arts) = (Vec::new(), Vec::new());
    for (name, given) in &spec.species {
        let (asked, path) = (given.sprite.as_deref().map(str::trim), || key_path!("species", name, "sprite"));
        let (file, word) = (asked.filter(|it| is_picture_name(it)), asked.filter(|it| !is_picture_name(it)));
        let called = word.and_then(|word| parse_sprite(word).map_err(|cause| problems.add(path(), cause)).ok());
        sprites.push(called.or(sprite_named_in(name, given.kind)));
        arts.push(file.and_then(|file| art(file, files).map_err(|error| problems.add_error(path(), error)).ok()));
    }
    for (index, given) in spec.species.values().enumerate() {
        if sprites[index].is_none() {
            sprites[index] = Some(match given.kind {
                Kind::Agent if given.behaviour.is_some() => Sprite::Arrow,
                Kind::Agent => Sprite::Dot,
                kind => least_used_sprite(kind, &sprites),
            });
        }
    }
    sprites.into_iter().flatten().zip(arts).collect()
}

fn art(file: &str, files: &mut Files) -> Result<Arc<Art>, Error> {
    if let Some(art) = files.arts.get(file) {
        return Ok(Arc::clone(art));
    } else if files.arts.len() == Art::MAX_COUNT {
        return Err(Error::refused(format!("there are more pictures than the limit of {}", Art::MAX_COUNT)));
    }
    let art = Arc::new(Pixels::read(file, files)?.as_art(files.arts.len()));
    files.arts.insert(file.to_owned(), Arc::clone(&art));
    Ok(art)
}
