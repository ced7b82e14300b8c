#!/bin/bash
# A destructor's time goes to the line that made the object, but only where that line is certain.
. tests/support/common.sh
cp "$ROOT/tests/fixtures/scopes.cpp" .
g++ -O2 -g -pthread -o app scopes.cpp
line_of() { grep -n "/\* $1 \*/" scopes.cpp | cut -d: -f1; }
spots() { "$ADVISE_PLAIN" --format json -o "$1.json" ./app "$1" 2>err; }

spots guarded
expect_json guarded.json ".hot_spots[0].line == $(line_of guards)"
expect_json guarded.json "all(.hot_spots[]; .line != $(line_of unlocks) or .callee == null)"

spots twice
expect_json twice.json "any(.hot_spots[]; .line == $(line_of frees) and .callee == \"std::vector::~vector\")"

spots deleted
expect_json deleted.json "any(.hot_spots[]; .line == $(line_of deletes) and .share > 0.15)"
