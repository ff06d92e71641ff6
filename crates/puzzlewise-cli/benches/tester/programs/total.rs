fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let values = text.split_whitespace().skip(1).map(|value| value.parse::<i64>().unwrap());
    println!("{}", values.sum::<i64>());
}
