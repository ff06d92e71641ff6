//! A PNG file with a palette. The crate `png` would add 30 kB to the page's first view.

use crc::{CRC_32_ISO_HDLC, Crc};
use miniz_oxide::deflate::compress_to_vec_zlib;

const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

/// Eight bits for a pixel, which is a place in the palette, and no interlacing.
const FORMAT: [u8; 5] = [8, 3, 0, 0, 0];

const NO_FILTER: &[u8] = &[0];
const USUAL_LEVEL: u8 = 6;

pub fn encode(width: usize, pixels: &[u8], palette: &[[u8; 3]]) -> Vec<u8> {
    let size = [width, pixels.len() / width].map(|length| (length as u32).to_be_bytes());
    let rows = Vec::from_iter(pixels.chunks(width).flat_map(|row| [NO_FILTER, row])).concat();
    let chunks = [
        chunk(b"IHDR", &[size.as_flattened(), &FORMAT].concat()),
        chunk(b"PLTE", palette.as_flattened()),
        chunk(b"IDAT", &compress_to_vec_zlib(&rows, USUAL_LEVEL)),
        chunk(b"IEND", &[]),
    ];
    [SIGNATURE, &chunks.concat()].concat()
}

fn chunk(kind: &[u8], data: &[u8]) -> Vec<u8> {
    let body = [kind, data].concat();
    let checksum = Crc::<u32>::new(&CRC_32_ISO_HDLC).checksum(&body);
    [&(data.len() as u32).to_be_bytes()[..], &body, &checksum.to_be_bytes()].concat()
}

#[test]
fn a_decoder_reads_the_same_colours() {
    let file = encode(3, &[0, 1, 0, 1, 1, 0], &[[1, 2, 3], [7, 8, 9]]);
    let mut decoder = png::Decoder::new(std::io::Cursor::new(file));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut colours = [0; 18];
    let frame = decoder.read_info().unwrap().next_frame(&mut colours).unwrap();
    assert_eq!((frame.width, frame.height), (3, 2));
    assert_eq!(colours, [1, 2, 3, 7, 8, 9, 1, 2, 3, 7, 8, 9, 7, 8, 9, 1, 2, 3]);
}
