//! BVH motion capture: a tree of joints in braces, and then a line of numbers for each frame.
//!
//! Nothing is reserved on the strength of a count in the file, and nesting uses no recursion.

use std::fmt::Display;
use std::path::Path;

use super::{FileError, quoted, read_text};
use crate::anim::motion::{Channel, Motion};
use crate::anim::skeleton::{Joint, Skeleton};
use crate::math::Vector3;

/// The most joints in a file, counting the ends of limbs.
const MOST_JOINTS: usize = 4096;
/// The largest size of a number. The squares of sums of such numbers still fit an `f32`.
const LARGEST: f64 = 1e12;

/// Reads a BVH file. Lengths keep the file's units, and each `End Site` becomes a joint without
/// channels, named after its parent: `Head end`.
pub fn load_bvh(path: impl AsRef<Path>) -> Result<Motion, FileError> {
    parse_bvh(path.as_ref(), &read_text(path.as_ref())?)
}

/// [`load_bvh`] for text in memory. `name` is for the errors.
///
/// ```
/// use rasterbook::anim::skeleton::forward_kinematics;
/// use rasterbook::io::parse_bvh;
/// use rasterbook::math::Point3;
///
/// let text = "HIERARCHY
///     ROOT Arm { OFFSET 0 0 0 CHANNELS 1 Zrotation End Site { OFFSET 2 0 0 } }
///     MOTION
///     Frames: 2
///     Frame Time: 1
///     0
///     90";
/// let motion = parse_bvh("wave.bvh", text)?;
/// let hand = motion.skeleton().find("Arm end").ok_or("no such joint")?;
///
/// // After a third of a second the arm has risen by 30°.
/// let world = forward_kinematics(motion.skeleton(), &motion.pose_at(1.0 / 3.0));
/// assert!((world[hand].position - Point3::new(3_f32.sqrt(), 1.0, 0.0)).norm() < 1e-4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn parse_bvh(name: impl AsRef<Path>, text: &str) -> Result<Motion, FileError> {
    let mut reader = Reader { path: name.as_ref(), rest: text, line: 1, word_line: 1 };
    reader.expect("HIERARCHY")?;
    let (joints, channels) = reader.hierarchy()?;
    reader.expect("Frames")?;
    let frames = reader.count("the number of frames")?;
    reader.expect("Frame")?;
    reader.expect("Time")?;
    let frame_time = reader.number("the seconds between frames")?;
    if frames > 1 && frame_time < 1e-9 {
        return Err(reader.fault("`Frame Time` must be more than zero"));
    }
    let values = reader.frames(if channels.is_empty() { 0 } else { frames }, &channels)?;
    Skeleton::new(joints)
        .and_then(|skeleton| Motion::new(skeleton, channels, values, frame_time.max(1e-9)))
        .ok_or_else(|| FileError::new(name.as_ref(), "does not describe a motion"))
}

type Channels = Vec<(usize, Channel)>;

struct Reader<'a> {
    path: &'a Path,
    rest: &'a str,
    /// The line on which `rest` starts, and that of the last word taken.
    line: usize,
    word_line: usize,
}

impl<'a> Reader<'a> {
    fn fault(&self, cause: impl Display) -> FileError {
        FileError::at(self.path, self.word_line, cause)
    }

    fn unexpected(&self, word: &str, wanted: &str) -> FileError {
        self.fault(format!("expected {wanted}, but found {}", quoted(word)))
    }

    /// Passes over what lies between words, and returns the line of the next, if there is one.
    fn next_line(&mut self) -> Option<usize> {
        let word = self.rest.trim_start_matches(is_gap);
        let gap = &self.rest[..self.rest.len() - word.len()];
        self.line += gap.matches(['\n', '\r']).count() - gap.matches("\r\n").count();
        self.rest = word;
        (!word.is_empty()).then_some(self.line)
    }

    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        taken
    }

    /// The next word. A brace is a word by itself.
    fn word(&mut self, wanted: &str) -> Result<&'a str, FileError> {
        let cut_off =
            |reader: &Self| reader.fault(format!("the file ends where {wanted} should be"));
        self.word_line = self.next_line().ok_or_else(|| cut_off(self))?;
        let end = self.rest.find(|c| is_gap(c) || c == '{' || c == '}');
        Ok(self.take(end.unwrap_or(self.rest.len()).max(1)))
    }

    fn expect(&mut self, keyword: &str) -> Result<(), FileError> {
        let wanted = format!("`{keyword}`");
        let word = self.word(&wanted)?;
        if word.eq_ignore_ascii_case(keyword) {
            Ok(())
        } else {
            Err(self.unexpected(word, &wanted))
        }
    }

    fn count(&mut self, wanted: &str) -> Result<usize, FileError> {
        let word = self.word(wanted)?;
        word.parse().map_err(|_| self.unexpected(word, wanted))
    }

    fn number(&mut self, wanted: &str) -> Result<f64, FileError> {
        let word = self.word(wanted)?;
        match word.parse::<f64>().or_else(|_| word.replacen(',', ".", 1).parse()) {
            Ok(number) if number.abs() <= LARGEST => Ok(number),
            Ok(_) => Err(self.unexpected(word, &format!("a number within ±{LARGEST:e}"))),
            Err(_) => Err(self.unexpected(word, wanted)),
        }
    }

    /// Everything up to and including `MOTION`.
    fn hierarchy(&mut self) -> Result<(Vec<Joint>, Channels), FileError> {
        let (mut joints, mut channels) = (Vec::<Joint>::new(), Vec::new());
        // The joint whose braces we are in.
        let mut open: Option<usize> = None;
        loop {
            let wanted = match open {
                Some(_) => "`JOINT`, `End Site`, `CHANNELS` or `}`",
                None if joints.is_empty() => "`ROOT`",
                None => "`MOTION` or another `ROOT`",
            };
            let word = self.word(wanted)?;
            match (word.to_ascii_uppercase().as_str(), open) {
                (kind @ "ROOT", None) | (kind @ ("JOINT" | "END"), Some(_)) => {
                    if joints.len() == MOST_JOINTS {
                        return Err(self.fault(format!("there are more than {MOST_JOINTS} joints")));
                    }
                    // A name may have spaces and colons in it.
                    let end = self.rest.find(['{', '\n', '\r']).unwrap_or(self.rest.len());
                    let mut name = self.take(end).trim().to_owned();
                    if let ("END", Some(parent)) = (kind, open) {
                        name = format!("{:.200} end", joints[parent].name);
                    }
                    self.expect("{")?;
                    self.expect("OFFSET")?;
                    let mut offset = Vector3::zeros();
                    for coordinate in &mut offset {
                        *coordinate = self.number("the three numbers of an `OFFSET`")? as f32;
                    }
                    joints.push(Joint { name, parent: open, offset });
                    open = Some(joints.len() - 1);
                }
                ("CHANNELS", Some(joint)) => {
                    for _ in 0..self.count("the number of channels")? {
                        channels.push((joint, self.channel()?));
                    }
                }
                ("}", Some(joint)) => open = joints[joint].parent,
                ("MOTION", None) if !joints.is_empty() => return Ok((joints, channels)),
                _ => return Err(self.unexpected(word, wanted)),
            }
        }
    }

    fn channel(&mut self) -> Result<Channel, FileError> {
        let wanted = "a channel such as `Xposition` or `Zrotation`";
        let word = self.word(wanted)?;
        match word.to_ascii_lowercase().as_bytes() {
            [axis @ b'x'..=b'z', b'p', rest @ ..] if rest == b"osition" => {
                Ok(Channel::Position(usize::from(axis - b'x')))
            }
            [axis @ b'x'..=b'z', rest @ ..] if rest == b"rotation" => {
                Ok(Channel::Rotation(usize::from(axis - b'x')))
            }
            _ => Err(self.unexpected(word, wanted)),
        }
    }

    /// The rest of the file. A frame must fill one line, or a lost number would shift all after it.
    fn frames(&mut self, frames: usize, channels: &Channels) -> Result<Vec<f32>, FileError> {
        let (mut values, mut found, width) = (Vec::new(), 0, channels.len());
        while let Some(line) = self.next_line() {
            let mut numbers = 0;
            while self.next_line() == Some(line) {
                let number = self.number("a number")?;
                match channels.get(numbers) {
                    Some((_, Channel::Rotation(_))) => values.push(number.to_radians() as f32),
                    Some((_, Channel::Position(_))) => values.push(number as f32),
                    None => {}
                }
                numbers += 1;
            }
            found += 1;
            if numbers != width {
                return Err(self.fault(format!(
                    "a frame needs {width} numbers, one for each channel, and this has {numbers}"
                )));
            }
            if found > frames {
                return Err(self.fault(format!("`Frames` says {frames}, but there are more")));
            }
        }
        if found < frames {
            return Err(self.fault(format!("the file ends after {found} of its {frames} frames")));
        }
        Ok(values)
    }
}

/// The colons of `Frames:` and `Frame Time:` are written with a space on either side, or on neither.
fn is_gap(c: char) -> bool {
    c.is_whitespace() || c == ':'
}
