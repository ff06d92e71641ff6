//! Tables of costs and speeds.

use crate::{Folder, Run};

fn route(table: &str, option: &str) -> Run {
    let folder = Folder::new();
    folder
        .write("in.asc", "ncols 4\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1000\n11 -3 42 90");
    folder
        .write("table.csv", table)
        .run(&format!("route in.asc --start 0,0 --end 0,2 --end 0,1 {option} table.csv"))
}

#[test]
fn a_table_gives_the_same_costs_however_it_was_saved() {
    for table in [
        "class,cost\n11,1.5\n-3,2\n42,4\n90,wall\n",
        "11,1.5\n..0,2\n40..49,4\n50..,WALL",
        "\u{feff}Costs, 2024\r\n\r\nLabel;Cost;Class\r\n\"a;b\";1,5;11,0\r\n;;\r\nc;2;−3\r\nd;4;40 .. 99\r\n",
        "Land cover\tCost (per m)\n11\t1,5\n-3\t2\n42…90\t4\n90\t4",
        ",value,cost\n0,11.0,\"1,5\"\n1,-3.0,2.0\n2,42.0,4.0\n3,90.0,inf",
        // The ranges meet at a class that the raster lacks.
        "class,cost\n..0,2\n0..20,1.5\n20..100,4",
    ] {
        assert_eq!(route(table, "--costs").out, "4750\n1750\n", "{table}");
    }
    assert_eq!(route("..11,2\n12..,40000", "--pricing cells --costs").out, "40004\n4\n");
}

#[test]
fn speeds_give_minutes() {
    for header in ["class,speed", "Code,Speed (km/h)", "class,speed_kmh"] {
        let run = route(&format!("{header}\n..11,5\n42,3\n90,0"), "--speeds");
        assert!(run.out == "28\n12\n" && run.err.contains("minutes"), "{run:?}");
    }
    route("..11,5\n42,0", "--wall 90 --speeds").assert_refused("cell [0, 2] is a wall");
}

#[test]
fn a_bad_table_is_explained() {
    for (table, option, cause) in [
        ("class,cost\n11,1", "--costs", "classes of in.asc: -3, 42, 90\n"),
        (
            "class,cost\n..42,1\n42..,2",
            "--costs",
            "lines 2 and 3 of table.csv disagree on the class 42",
        ),
        ("class,cost\n10-19,1", "--costs", "line 2: expected a class"),
        ("class,cost\n19..10,1", "--costs", "rising range"),
        ("class,cost\n..,", "--costs", "line 2: expected a cost"),
        ("class,cost\n..,-1", "--costs", "0 or more"),
        ("class\tcost\n..\t1,000", "--costs", "thousands"),
        ("class,cost\n..,1,5", "--costs", "more values"),
        ("11,1\nclass,cost\n..,1", "--costs", "line 1 looks like data"),
        ("class,speed\n..,1", "--costs", "--speeds"),
        ("class,cost\n..,1", "--speeds", "--costs"),
        ("class,speed (mph)\n..,1", "--speeds", "km/h"),
        ("class,walk,drive\n..,1,2", "--speeds", "columns named class and speed"),
        ("class,speed\n..,1", "--pricing cells --speeds", "--pricing distance"),
        ("", "--costs", "columns named class and cost"),
    ] {
        route(table, option).assert_refused(cause);
    }
}
