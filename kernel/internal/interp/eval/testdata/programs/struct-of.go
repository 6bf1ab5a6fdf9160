package main

import (
	"fmt"
	"reflect"
)

func main() {
	number := reflect.TypeOf(0)
	made := reflect.StructOf([]reflect.StructField{{Name: "Row", Type: number}, {Name: "Column", Type: number}})
	_, same := reflect.New(made).Elem().Interface().(struct{ Row, Column int })
	fmt.Println(same, made == reflect.TypeOf(struct{ Row, Column int }{}))
}
