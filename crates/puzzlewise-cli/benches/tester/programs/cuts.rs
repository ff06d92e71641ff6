fn main() {
    let line = std::io::read_to_string(std::io::stdin()).unwrap();
    let sides = line.split_whitespace().map(|side| side.parse::<i64>().unwrap());
    println!("{}", sides.map(|side| side - 1).product::<i64>());
}
