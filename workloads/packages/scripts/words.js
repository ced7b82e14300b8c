// mujs words.js ROUNDS
for (var round = 0; round < Number(scriptArgs[0]); round++) {
  var counts = {}, words = "the quick brown fox jumps over the lazy dog again".split(" ");
  for (var i = 0; i < 3000; i++) {
    var pair = { first: words[i % 10], second: words[(i * i) % 7] };
    var key = pair.first + " followed by " + pair.second;
    counts[key] = (counts[key] || 0) + 1;
  }
}
