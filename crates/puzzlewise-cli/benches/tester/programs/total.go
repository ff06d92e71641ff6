package main

import (
	"bufio"
	"fmt"
	"os"
)

func main() {
	input := bufio.NewReader(os.Stdin)
	var count, value, total int64
	for fmt.Fscan(input, &count); count > 0; count-- {
		fmt.Fscan(input, &value)
		total += value
	}
	fmt.Println(total)
}
