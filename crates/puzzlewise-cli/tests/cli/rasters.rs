use puzzlewise_shape::line_text;

use crate::{Run, run, run_with};

fn npy(kind: &str, is_by_columns: bool, shape: &str, data: &[u8]) -> Vec<u8> {
    let order = if is_by_columns { "True" } else { "False" };
    let header =
        format!("{{'descr': '{kind}', 'fortran_order': {order}, 'shape': ({shape}), }}  \n");
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data]
        .concat()
}

/// From a file, after checking that standard input gives the same.
fn solve(command: &str, bytes: &[u8]) -> Run {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let arguments: Vec<_> = ["solve"].into_iter().chain(command.split(' ')).collect();
    let from_file = run(&[&arguments[..], &["-i", file.path().to_str().unwrap()]].concat());
    assert_eq!(run_with(&arguments, bytes).out, from_file.out);
    from_file
}

#[test]
fn npy_of_every_type_order_and_endianness() {
    const ROWS: usize = 3;
    const COLUMNS: usize = 35;
    let cost = |row: usize, column: usize| ((row * 7 + column * column) % 11) as u8;
    let line = |row| line_text((0..COLUMNS).map(|column| cost(row, column)));
    let text: String = (0..ROWS).map(line).collect();
    let by_rows = Vec::from_iter((0..ROWS * COLUMNS).map(|at| cost(at / COLUMNS, at % COLUMNS)));
    let by_columns = Vec::from_iter((0..ROWS * COLUMNS).map(|at| cost(at % ROWS, at / ROWS)));
    let expected = ["min-cost-path", "surface-area"].map(|id| (id, solve(id, text.as_bytes()).out));
    for kind in ["u1", "u2", "u4", "u8", "i1", "i2", "i4", "i8", "f4", "f8"] {
        for (is_big, is_by_columns) in [(false, false), (true, false), (false, true), (true, true)]
        {
            let cell = |cost: u8| {
                let mut bytes = match kind {
                    "f4" => f32::from(cost).to_le_bytes().to_vec(),
                    "f8" => f64::from(cost).to_le_bytes().to_vec(),
                    _ => u64::from(cost).to_le_bytes()[..kind[1..].parse().unwrap()].to_vec(),
                };
                if is_big {
                    bytes.reverse();
                }
                bytes
            };
            let kind = format!("{}{kind}", if is_big { '>' } else { '<' });
            let costs = if is_by_columns { &by_columns } else { &by_rows };
            let data = Vec::from_iter(costs.iter().copied().flat_map(cell));
            let file = npy(&kind, is_by_columns, "3, 35", &data);
            for (id, answer) in &expected {
                assert!(
                    !answer.is_empty() && solve(id, &file).out == *answer,
                    "{id} {kind} {is_by_columns}"
                );
            }
        }
    }
}

#[test]
fn booleans_need_a_wall() {
    let file = npy("|b1", false, "1, 3", &[1, 0, 1]);
    solve("min-cost-path", &file).assert_refused("add --wall 0");
    assert_eq!(solve("min-cost-path --wall 0", &file).out, "-1\n");
}

#[test]
fn npy_walls_and_negative_costs() {
    let file = npy("|i1", false, "2, 2", &[1, 255, 2, 3]);
    solve("min-cost-path", &file).assert_refused("--wall -1");
    assert_eq!(solve("min-cost-path --wall -1", &file).out, "6\n");
}

#[test]
fn npy_of_one_band_or_of_float16() {
    for shape in ["1, 2, 2", "2, 2, 1"] {
        assert_eq!(solve("min-cost-path", &npy("|u1", false, shape, &[1, 9, 2, 3])).out, "6\n");
    }
    // 1, 0.1, 2.5 and 3.
    let halves = [0x3c00_u16, 0x2e66, 0x4100, 0x4200].map(u16::to_le_bytes).concat();
    assert_eq!(solve("min-cost-path --wall 0.1", &npy("<f2", false, "2, 2", &halves)).out, "6.5\n");
    solve("min-cost-path", b"PK\x03\x04\0\0arr_0.npy").assert_refused("np.save");
}

#[test]
fn a_bad_npy_file_is_refused() {
    for (kind, shape, cause) in [
        ("<i2", "2, 2", "truncated"),
        ("|u1", "1, 2", "longer"),
        ("<f8", "30000, 30000", "truncated"),
        ("|u1", "9223372036854775808, 2", "10^9"),
        ("|u1", "-2, -2", "damaged"),
        ("|u1", "4,", "2-D"),
        ("<c8", "1, 2", "dtype"),
        ("|u1", "2, 1, 2", "2-D"),
        ("|O", "2, 2", "dtype"),
    ] {
        solve("min-cost-path", &npy(kind, false, shape, &[1; 4])).assert_refused(cause);
    }
    let whole = npy("|u1", false, "2, 2", &[1; 4]);
    (6..whole.len())
        .step_by(7)
        .for_each(|end| solve("surface-area", &whole[..end]).assert_refused("truncated"));
    solve("surface-area", &npy("|u1", true, "0, 2", &[])).assert_refused("at least one row");
    solve("equal-sums", &whole).assert_refused("NumPy");
}

#[test]
fn esri_ascii() {
    let asc = |header: &str, cells: &str| {
        format!("NCOLS 3\r\nnRows 2\r\nxllcorner 0.5\r\ncellsize 30\r\n{header}{cells}")
            .into_bytes()
    };
    for (header, cells, total) in [
        ("", "1 2 3\n4 5 6\n", "12\n"),
        ("", " 1 2 3 4\n 5 6", "12\n"),
        ("", "1,5 2 3\n4 5 6", "12.5\n"),
        ("NODATA_value -9999\n", "1 -9999.0 3\n4 5 6\n", "16\n"),
        ("nodata_value 2\n", "1 2 3\n4 5 6\n", "16\n"),
        ("nodata_value -3.4028234663852886e+38\n", "1 -3.402823e+38 3\n4 5 6\n", "16\n"),
        ("nodata_value 3.4028234663852886e+38\n", "1 3.402823e+38 3\n4 5 6\n", "16\n"),
        ("nodata_value 0.10000000000000000555\n", "1.0 0.10000000149011611938 3\n4 5 6", "16\n"),
        ("nodata_value 2147483647\n", "1.0 2147483648 3\n4 2147483648 6", "-1\n"),
        ("nodata_value 2147483647\n", "1 2 3\n4 5 2147483648", "2147483654\n"),
        ("nodata_value 2147483647\n", "1.0 2.14748e+09 3\n4 2.147484e+09 6", "-1\n"),
        ("nodata_value 2\n", "1.5 2.0000001 3\n9 9 6", "12.5000001\n"),
        ("nodata_value null\n", "1 null 3\n4 5 6", "16\n"),
        ("nodata_value NA\n", "1 NA *\n4 5 6", "16\n"),
        ("nodata_value nan\n", "1 nan 3\nnan 5 6\n", "-1\n"),
    ] {
        assert_eq!(solve("min-cost-path", &asc(header, cells)).out, total, "{cells}");
    }
    assert_eq!(
        solve("min-cost-path --wall 4", &asc("nodata_value 2\n", "1 2 3\n4 5 6")).out,
        "-1\n"
    );
    solve("surface-area", &asc("nodata_value 2\n", "1 2 3\n4 5 6")).assert_refused("no-data");
    solve("min-cost-path", &asc("", "1 2 3\n4 5")).assert_refused("5 cells");
    solve("min-cost-path", &asc("", "1 2\n3 4\n5 6")).assert_refused("3 lines of 2");
    solve("min-cost-path", b"ncols 30000\nnrows 30000\n1 2").assert_refused("too short");
    solve("min-cost-path", b"ncols 2\n1 2").assert_refused("nrows");
}

#[test]
fn a_raster_may_be_one_argument() {
    assert_eq!(run(&["solve", "min-cost-path", "ncols 2\nnrows 2\n1 9 2 3"]).out, "6\n");
}

#[test]
fn grass_ascii() {
    let header = "north: 45:30N\nsouth: 0\neast: 3\nwest: 0\nrows: 2\ncols:3\n";
    let grass = |rest: &str| solve("min-cost-path", [header, rest].concat().as_bytes());
    for (rest, total) in [
        ("1 * 3\n4 5 6", "16\n"),
        ("null: 2\ntype: int\n1 2 3\n4 5 6", "16\n"),
        ("null: -\nmultiplier: 2.\n1 - 3\n4 5 6", "32\n"),
        ("null: 2\ntype: float\nmultiplier: 0.5\n1 2 3\n4 5 7", "8.5\n"),
    ] {
        assert_eq!(grass(rest).out, total, "{rest}");
    }
    grass("type: int\n1.5 2 3\n4 5 6").assert_refused("fraction");
    grass("1 2 3\n4 5").assert_refused("5 cells");
    assert_eq!(solve("min-cost-path", b"rows: 1\ncols: 2\n[[1, 2]]").out, "3\n");
}

/// Only a streamed file can be larger than the most memory that the program ever had.
#[test]
#[cfg(target_os = "linux")]
fn a_large_file_is_streamed() {
    use std::io::{Read, Write};
    use std::process::{Command, Stdio};

    const ROWS: usize = 20_000;
    let mut file = tempfile::NamedTempFile::new().unwrap();
    let row = format!("{:<300}", 1).repeat(8) + "\n";
    (0..ROWS).for_each(|_| file.write_all(row.as_bytes()).unwrap());
    // Its JSON is too long for a pipe, so the program is still there to be measured.
    let mut child = (Command::new(crate::BINARY).args(["solve", "min-cost-path", "--json", "-i"]))
        .arg(file.path())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut out = child.stdout.take().unwrap();
    out.read_exact(&mut [0]).unwrap();
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    let peak = status.split("VmHWM:").nth(1).unwrap().split_whitespace().next().unwrap();
    let mut json = String::new();
    out.read_to_string(&mut json).unwrap();
    assert!(child.wait().unwrap().success() && json.contains(r#""answer":20007,"#));
    assert!(peak.parse::<usize>().unwrap() * 1024 < ROWS * row.len(), "{peak} kB");
}

#[test]
fn a_large_file_reads_as_its_text_does() {
    let cell = |at: usize| if at % 97 == 5 { "#".into() } else { (at * at % 70_001).to_string() };
    let row = |row: usize| {
        Vec::from_iter((0..150).map(|column| cell(row * 150 + column))).join(",") + "\r\n"
    };
    let text: String = (0..150).map(row).collect();
    let total = solve("min-cost-path", text.as_bytes()).out;
    assert!(total.trim().parse::<u64>().is_ok());
    assert_eq!(solve("min-cost-path", format!("Costs\n{text}# the end").as_bytes()).out, total);
    solve("min-cost-path", format!("{text}1,2,3").as_bytes()).assert_refused("row 151");
    assert_eq!(solve("surface-area", &npy("|u1", true, "300, 300", &[1; 90_000])).out, "181200\n");
}
