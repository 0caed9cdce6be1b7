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

# Takes the options byte, the type, the order and the shape. The header is 128 bytes long.
npy() {
    printf '%b\223NUMPY\001\000\166\000%-117s\n' "$1" \
        "{'descr': '$2', 'fortran_order': $3, 'shape': ($4), }"
}
{ npy '\0001' '<i4' False '1, 2' && printf '\376\377\377\377\003\000\000\000'; } >int32-npy.seed
{ npy '\0001' '>f4' True '2, 1' && printf '\300\000\000\000\077\200\000\000'; } >float-npy.seed
{ npy '\0001' '<f8' False '3, 6' && head -c 144 /dev/zero; } >double-npy.seed
{ npy '\0004' '|i1' True '2, 2, 2' && printf '\376\375\003\373\366\001\012\036'; } >stack-npy.seed
printf '\001{"grid":%s,"rules":{"walls":[-77,12],"max_hp":5000}}' "$grid" >rules.seed
printf '\005{"rules":{"legend":{"1":0,"2":-3},"walls":[3]},"items":[[[1,2],[3,1]],{"grid":[[5]],"rules":{}}]}' >batch-rules.seed
printf '\101%s' "$grid" >query-rules.seed
printf '\1020,2,1\n3,0,2\n' >query-legend.seed
printf '\005{"start":[0,1],"echo":true,"rules":{"walls":[3]},"items":[{"grid":[[1,5,3],[3,3,6]],"exit":{"tile":6}}]}' >ends.seed
printf '\061"a\nb",c,,\n,1,2,\n,3,4,\n' >margins.seed
printf '\000?ignore=a,path&a=1&walls=3&walls=4&Max-HP=9&legend=1:0&check=rD&format=svg\n{"a":1,"grid":[[1,1],[3,1]],"exit":{"x":1,"y":1}}' >query.seed
printf '\004?walls=3&ignore=b\n[{"grid":[[1]],"rules":{"walls":[],"maxHp":5},"b":null},{"grid":[[1]],"c":1}]' >inherited.seed
printf '\000Level 1\n,0,1,2\n0,-4,-6,2 # a\n1,-3,-9,5\n' >labelled.seed
printf '\000?skip_rows=1&skip_cols=1&walls=2\n"a\nb"|id\nx|1|1073741826\n#N/A|3|4\n' >skipped.seed
printf '\0001\n2 3\n0 -4 2 -6 -1 0\n' >contest.seed
printf '\000# type: matrix\nx y v\n0 0 -4\n0 1 -6\n1 0 -3\n1 1 -9\n' >pairs.seed
printf '\000?skip_cols=1\n#\n' >hash.seed
printf '\000a,b,All\n-1,-2,-3\n-3,-4.,-7\n-4,-6,-10\n#n/a,,\n' >totals.seed
