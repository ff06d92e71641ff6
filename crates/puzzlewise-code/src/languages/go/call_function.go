// Calls a function of a user's file, for the request on standard input. The crate puzzlewise-code
// describes the request and the reply, in its module `call`.
//
// It shares its package with the user's code, so every name here is one that they would not choose.
// That file ends with puzzlewiseFunctions, which has each function by its path.

package main

import (
	_json "encoding/json"
	_fmt "fmt"
	_os "os"
	_reflect "reflect"
	_sort "sort"
	_strconv "strconv"
	_strings "strings"
	_time "time"
)

const puzzlewiseMark = "\x1epuzzlewise:"

// A longer chain of nodes is taken for a cycle.
const puzzlewiseMaxNodes = 5000000

type puzzlewiseList = []interface{}

type puzzlewiseCaller struct {
	reply _strings.Builder
	// The nodes of the latest tree by their values, and how long the latest list with a cycle is.
	treeNodes   map[interface{}]_reflect.Value
	cycleLength int
}

func main() {
	var request puzzlewiseList
	decoder := _json.NewDecoder(_os.Stdin)
	decoder.UseNumber()
	decoder.Decode(&request)
	path, shown := request[0].(string), request[1]
	function := _reflect.ValueOf(puzzlewiseFunctions[path])
	for _, given := range request[3:] {
		caller := &puzzlewiseCaller{}
		_fmt.Print(puzzlewiseMark)
		if path == "" {
			function.Call(nil)
			return
		} else if mode, isClass := shown.(string); isClass {
			caller.operate(path, given.(puzzlewiseList), mode == "tries")
		} else {
			caller.call(function, given.(puzzlewiseList), shown)
		}
		_fmt.Print(puzzlewiseMark, "V", caller.reply.String(), "\n")
	}
}

func (c *puzzlewiseCaller) call(function _reflect.Value, given puzzlewiseList, shown interface{}) {
	arguments := c.arguments(function, nil, given)
	started := _time.Now()
	results := function.Call(arguments)
	c.tellTime(started)
	if index, isIndex := shown.(_json.Number); isIndex {
		place, _ := index.Int64()
		c.reply.WriteString("[")
		c.writeResults(results)
		c.reply.WriteString(",")
		c.write(arguments[place])
		c.reply.WriteString("]")
	} else if shown == true && len(arguments) > 0 {
		c.write(arguments[0])
	} else {
		c.writeResults(results)
	}
}

// Makes an object, and writes the results of its operations.
func (c *puzzlewiseCaller) operate(class string, calls puzzlewiseList, catches bool) {
	constructor, started := _reflect.ValueOf(puzzlewiseFunctions[class]), _time.Now()
	self := constructor.Call(c.arguments(constructor, nil, calls[0].(puzzlewiseList)))[0]
	if self.Kind() != _reflect.Ptr {
		pointer := _reflect.New(self.Type())
		pointer.Elem().Set(self)
		self = pointer
	}
	operate := func(call puzzlewiseList) {
		defer func() {
			if !catches {
				return
			}
			if cause := recover(); cause != nil {
				_fmt.Fprintf(_os.Stderr, "%s: %v\n", call[0], cause)
				c.reply.WriteString("raised")
			}
		}()
		method := _reflect.ValueOf(puzzlewiseFunctions[class+"."+call[0].(string)])
		results := method.Call(c.arguments(method, []_reflect.Value{self}, call[2:]))
		if call[1] == "void" {
			c.reply.WriteString("void")
		} else {
			c.writeResults(results)
		}
	}
	c.reply.WriteString("[void")
	for _, call := range calls[1:] {
		c.reply.WriteString(",")
		operate(call.(puzzlewiseList))
	}
	c.tellTime(started)
	c.reply.WriteString("]")
}

func (c *puzzlewiseCaller) tellTime(started _time.Time) {
	_fmt.Fprintf(_os.Stderr, "%s%d\n", puzzlewiseMark, _time.Since(started).Milliseconds())
}

func (c *puzzlewiseCaller) arguments(function _reflect.Value, values []_reflect.Value, given puzzlewiseList) []_reflect.Value {
	for _, each := range given {
		value := _reflect.New(function.Type().In(len(values))).Elem()
		c.read(value, each)
		values = append(values, value)
	}
	return values
}

func (c *puzzlewiseCaller) read(value _reflect.Value, given interface{}) {
	switch given := given.(type) {
	case bool:
		value.SetBool(given)
	case string:
		if value.Kind() == _reflect.String {
			value.SetString(given)
		} else {
			value.Set(_reflect.ValueOf(given[0]).Convert(value.Type()))
		}
	case _json.Number:
		if value.Kind() == _reflect.Ptr {
			value.Set(c.treeNodes[given])
		} else if value.CanInt() {
			number, _ := given.Int64()
			value.SetInt(number)
		} else if value.CanUint() {
			number, _ := _strconv.ParseUint(given.String(), 10, 64)
			value.SetUint(number)
		} else {
			number, _ := given.Float64()
			value.SetFloat(number)
		}
	case puzzlewiseList:
		if value.Kind() == _reflect.Ptr {
			c.readNodes(value, given)
			return
		}
		if value.Kind() == _reflect.Slice {
			value.Set(_reflect.MakeSlice(value.Type(), len(given), len(given)))
		}
		for index, item := range given {
			c.read(value.Index(index), item)
		}
	}
}

// The fields that lead from a node to others.
func (c *puzzlewiseCaller) links(node _reflect.Value) []_reflect.Value {
	if next := node.Elem().FieldByName("Next"); next.IsValid() {
		return []_reflect.Value{next}
	}
	return []_reflect.Value{node.Elem().FieldByName("Left"), node.Elem().FieldByName("Right")}
}

func (c *puzzlewiseCaller) readNodes(first _reflect.Value, items puzzlewiseList) {
	// The links that the next nodes go to, in order.
	links := []_reflect.Value{first}
	c.treeNodes, c.cycleLength = map[interface{}]_reflect.Value{}, 0
	for index, item := range items {
		if entry, isCycle := item.(string); isCycle {
			place, _ := _strconv.Atoi(entry[1:])
			links[index].Set(links[place])
			c.cycleLength = index
		} else if item != nil {
			node := _reflect.New(first.Type().Elem())
			c.read(node.Elem().FieldByName("Val"), item)
			links[index].Set(node)
			links = append(links, c.links(node)...)
			if _, isKnown := c.treeNodes[item]; !isKnown {
				c.treeNodes[item] = node
			}
		}
	}
}

func (c *puzzlewiseCaller) writeResults(results []_reflect.Value) {
	if len(results) == 0 {
		c.reply.WriteString("null")
	} else if len(results) == 1 {
		c.write(results[0])
	} else {
		c.writeAll(len(results), func(index int) { c.write(results[index]) })
	}
}

func (c *puzzlewiseCaller) writeAll(count int, writeItem func(int)) {
	c.reply.WriteString("[")
	for index := 0; index < count; index++ {
		writeItem(index)
		c.reply.WriteString(",")
	}
	c.reply.WriteString("]")
}

func (c *puzzlewiseCaller) write(value _reflect.Value) {
	switch kind := value.Kind(); {
	case kind == _reflect.Invalid || (kind == _reflect.Ptr && value.IsNil()):
		c.reply.WriteString("null")
	case kind == _reflect.Interface:
		c.write(value.Elem())
	case kind == _reflect.Uint8:
		c.write(_reflect.ValueOf(string(rune(value.Uint()))))
	case kind == _reflect.String:
		quoted, _ := _json.Marshal(value.String())
		c.reply.Write(quoted)
	case value.CanFloat():
		digits := _strconv.FormatFloat(value.Float(), 'g', -1, 64)
		c.reply.WriteString(digits)
		if !_strings.ContainsAny(digits, ".eIN") {
			c.reply.WriteString(".0")
		}
	case kind == _reflect.Bool || value.CanInt() || value.CanUint():
		_fmt.Fprint(&c.reply, value)
	case kind == _reflect.Slice || kind == _reflect.Array:
		c.writeAll(value.Len(), func(index int) { c.write(value.Index(index)) })
	case kind == _reflect.Map:
		keys := value.MapKeys()
		_sort.Slice(keys, func(a, b int) bool {
			if keys[a].CanInt() {
				return keys[a].Int() < keys[b].Int()
			}
			return _fmt.Sprint(keys[a]) < _fmt.Sprint(keys[b])
		})
		c.writeAll(len(keys), func(index int) { c.writeResults([]_reflect.Value{keys[index], value.MapIndex(keys[index])}) })
	case kind == _reflect.Ptr && (value.Type().Elem().Name() == "ListNode" || value.Type().Elem().Name() == "TreeNode"):
		c.writeNodes(value)
	default:
		_fmt.Print(puzzlewiseMark, "Ua result of the type `", value.Type(), "` is not supported\n")
		_os.Exit(0)
	}
}

// A linked list in order, or a tree level by level.
func (c *puzzlewiseCaller) writeNodes(first _reflect.Value) {
	nodes := []_reflect.Value{first}
	for index := 0; index < len(nodes) && len(nodes) != c.cycleLength; index++ {
		if index > puzzlewiseMaxNodes {
			panic("the nodes of the result form a cycle")
		}
		if !nodes[index].IsNil() {
			nodes = append(nodes, c.links(nodes[index])...)
		}
	}
	for nodes[len(nodes)-1].IsNil() {
		nodes = nodes[:len(nodes)-1]
	}
	c.writeAll(len(nodes), func(index int) {
		if nodes[index].IsNil() {
			c.reply.WriteString("null")
		} else {
			c.write(nodes[index].Elem().FieldByName("Val"))
		}
	})
}
