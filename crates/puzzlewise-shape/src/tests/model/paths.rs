//! Graphs and mazes.

use std::collections::BTreeSet;

pub fn is_graph(vertices: i64, edges: &[Vec<i64>], rules: &[&str]) -> bool {
    let has = |rule| rules.contains(&rule);
    let arcs = |edge: &[i64]| {
        [Some((edge[0], edge[1])), (!has("directed")).then(|| (edge[1], edge[0]))]
            .into_iter()
            .flatten()
    };
    let reached = |start: i64, without: Option<usize>| {
        let mut reached = BTreeSet::from([start]);
        for _ in 0..vertices {
            let kept = edges.iter().enumerate().filter(|(index, _)| Some(*index) != without);
            for (from, to) in kept.flat_map(|(_, edge)| arcs(edge)) {
                reached.extend(reached.contains(&from).then_some(to));
            }
        }
        reached
    };
    let keeps_rules = |(index, edge): (usize, &Vec<i64>)| {
        (has("loops") || edge[0] != edge[1])
            && (!has("ordered") || edge[0] <= edge[1])
            && (has("multi")
                || !edges[..index]
                    .iter()
                    .flat_map(|other| arcs(other))
                    .any(|arc| arc == (edge[0], edge[1])))
            && !(has("acyclic") && reached(edge[1], Some(index)).contains(&edge[0]))
    };
    let has_path = |rule: &&str| {
        let ends = rule.split(' ').filter_map(|word| word.parse::<i64>().ok());
        let ends = Vec::from_iter(ends.map(|end| end + i64::from(has("from 0"))));
        ends.iter().all(|&end| end <= vertices) && reached(ends[0], None).contains(&ends[1])
    };
    edges.iter().enumerate().all(keeps_rules)
        && rules.iter().filter(|rule| rule.starts_with("path")).all(has_path)
        && (!has("connected") || reached(1, None).len() as i64 >= vertices)
}

/// Its walls are `#`.
pub fn is_maze(cells: &[String], columns: i64, rule: &str) -> bool {
    let having = |marks: &str| {
        let marked = (0..).zip(cells).filter(|(_, cell)| marks.contains(*cell));
        Vec::from_iter(marked.map(|(at, _)| (at / columns, at % columns)))
    };
    let open = having(".SE");
    let reached = |start: (i64, i64)| {
        let mut reached = Vec::from_iter(open.contains(&start).then_some(start));
        for &(row, column) in open.iter().cycle().take(open.len() * open.len()) {
            let is_beside =
                reached.iter().any(|cell| (cell.0 - row).abs() + (cell.1 - column).abs() == 1);
            reached.extend(is_beside.then_some((row, column)));
        }
        reached
    };
    let each_reaches = |starts: &[_], goals: &[_]| {
        starts.iter().all(|&start| reached(start).iter().any(|cell| goals.contains(cell)))
    };
    match rule.trim_start_matches("walls '#' ") {
        "connected" => open.iter().all(|&goal| each_reaches(&open, &[goal])),
        "path 'S' to 'E'" => each_reaches(&having("S"), &having("E")),
        "path [1][1] to [2][2]" => each_reaches(&[(0, 0)], &[(1, 1)]),
        other => unreachable!("{other}"),
    }
}
