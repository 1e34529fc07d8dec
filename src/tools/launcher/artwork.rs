//! Our own pieces and Congo's board, as the files that XBoard looks for.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use crate::position::Variant;
use crate::types::Color;

/// XBoard takes `-7x7` to mean a picture of the whole board, and scales it to fit.
pub const CONGO_BOARD: &str = "congo-7x7.png";

/// The drawings are of White's pieces. These are their body and their details, each with the colour for Black's.
const RECOLOURING: [(&str, &str); 2] = [("#fff8e7", "#38332f"), ("#222222", "#f0e6d0")];

/// By tier, less one.
const BADGES: [&str; 2] =
    [include_str!("../../../assets/badges/promoted.svg"), include_str!("../../../assets/badges/twice-promoted.svg")];

/// A drawing, and for each tier XBoard's name for the place that the piece has in the `setup` table.
type Family = (&'static str, &'static [&'static str]);

macro_rules! families {
    ($($drawing:literal $places:expr;)+) => {
        &[$((include_str!(concat!("../../../assets/pieces/", $drawing, ".svg")), &$places)),+]
    };
}

const CONGO: &[Family] = families! {
    "pawn" ["Advisor", "Commoner"];
    "elephant" ["Elephant"];
    "zebra" ["Zebra"];
    "giraffe" ["Camel"];
    "monkey" ["Wolf"];
    "crocodile" ["Dragon"];
    "lion" ["Cub"];
};

/// A picture tells the move, so the courier looks like today's bishop, and the old bishop is the elephant that it was.
const COURIER: &[Family] = families! {
    "pawn" ["Pawn"];
    "knight" ["Knight"];
    "bishop" ["Bishop"];
    "rook" ["Rook"];
    "ferz" ["Advisor"];
    "elephant" ["Elephant"];
    "wazir" ["Gold"];
    "man" ["Commoner"];
    "king" ["King"];
};

const EVOCHESS: &[Family] = families! {
    "pawn" ["Pawn", "Commoner", "Butterfly"];
    "wazir" ["Gold", "Tower", "PromoRook"];
    "ferz" ["Advisor", "Elephant", "PromoBishop"];
    "knight" ["Knight", "Gnu", "Copper"];
    "camel" ["Camel", "Zebra", "Viking"];
    "lion" ["Cub", "Crown", "Kylin"];
    "cannon" ["Canon", "Leopard"];
    "arrow" ["Lance", "Claw"];
    "rook" ["Rook", "CrownedRook", "Phoenix"];
    "bishop" ["Bishop", "Pegasus", "Princess"];
    "alchemist" ["Wizard", "Left"];
    "chameleon" ["Dragon"];
    "joker" ["Hat"];
    "king" ["King"];
};

const fn families(variant: Variant) -> &'static [Family] {
    match variant {
        Variant::Congo => CONGO,
        Variant::Courier => COURIER,
        Variant::Evochess => EVOCHESS,
    }
}

/// Unpacks a game's pictures in the user's cache or, failing that, in a new private folder, and says where.
pub fn unpack(variant: Variant) -> io::Result<PathBuf> {
    let cached = cache().map(|cache| cache.join("menagerie").join(env!("CARGO_PKG_VERSION")).join(variant.name()));
    if let Some(folder) = cached.filter(|folder| write_all(variant, folder).is_ok()) {
        return Ok(folder);
    }
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    let folder = builder.prefix("menagerie-").tempdir()?;
    write_all(variant, folder.path())?;
    // XBoard reads the files again at each change of size, and a printed command is run after we have gone.
    Ok(folder.keep())
}

fn cache() -> Option<PathBuf> {
    let named = env::var_os(if cfg!(windows) { "LOCALAPPDATA" } else { "XDG_CACHE_HOME" }).map(PathBuf::from);
    named.into_iter().chain(env::home_dir().map(|home| home.join(".cache"))).find(|folder| folder.is_absolute())
}

fn write_all(variant: Variant, folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    // A file that is right is left alone, since another window may be reading it.
    let write = |name: &str, content: &[u8]| match fs::read(folder.join(name)) {
        Ok(old) if old == content => Ok(()),
        _ => fs::write(folder.join(name), content),
    };
    for &(drawing, places) in families(variant) {
        for (tier, place) in places.iter().enumerate() {
            for color in Color::BOTH {
                write(&format!("{color}{place}.svg"), picture(drawing, tier, color).as_bytes())?;
            }
        }
    }
    if variant == Variant::Congo { write(CONGO_BOARD, include_bytes!("../../../assets/congo-7x7.png")) } else { Ok(()) }
}

fn picture(drawing: &str, tier: usize, color: Color) -> String {
    let changes = RECOLOURING.iter().filter(|_| color == Color::Black);
    let coloured = changes.fold(drawing.to_owned(), |picture, (white, black)| picture.replace(white, black));
    let badge = tier.checked_sub(1).map_or("", |index| BADGES[index]);
    coloured.replace("</svg>", &format!("{badge}</svg>"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_has_a_place_and_a_picture_of_its_own() {
        for &variant in Variant::ALL {
            let (mut places, mut pictures) = (Vec::new(), Vec::new());
            for &(drawing, names) in families(variant) {
                places.extend(names.iter().map(|name| name.to_string()));
                pictures
                    .extend((0..names.len()).flat_map(|tier| Color::BOTH.map(|color| picture(drawing, tier, color))));
            }
            for list in [&mut places, &mut pictures] {
                list.sort();
                list.dedup();
            }
            assert_eq!((places.len(), pictures.len()), (variant.pieces().len(), 2 * variant.pieces().len()));
        }
    }
}
