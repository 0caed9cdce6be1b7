#!/bin/sh
# Writes the fuzzer's first inputs into a folder. Each starts with the byte that chooses options.
set -eu
mkdir -p "$1"
cd "$1"

row='[-1000,23,-4,0,567,-89,1234567,-2,-3,3,-5,-10,1,10,30,-5,-77,-640,12,-999,5,-1]'
grid="[$row,$row,$row,$row,$row,$row,$row,$row,$row]"
printf '\001%s' "$grid" >bare.seed
printf '\001%s' "$grid" | sed 's/,/, /g' >spaced.seed
printf '\020{"dungeon":[[-2,30.0],[-1e+03,-0]],"path":true,"check":"RD","id":"\\u00e9","x":null}' >fields.seed
printf '\004{"items":[[[0]],{"grid":[%s,%s],"id":2},[[1],[2,3]]],"table":true}' "$row" "$row" >batch.seed
printf '\204[[[0]],[[-3,5]],5]' >starved-batch.seed
printf '\002sep=;\r\nLevel\r\n"a";"b"\r\n-1;+2;\r\n\r\n3.0;"4" # end\r\n;;\r\n' >text.seed
printf '\303# title\n 0\t1\t2\n-5\t-10\t1e1\n' >tabs.seed
printf '\000\377\376[\000[\000-\0005\000]\000]\000' >utf16.seed
{ printf '\014' && printf '[[-2,-3],[-5,1]]' | gzip -n; } >gzipped.seed
