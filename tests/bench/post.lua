-- Has wrk post a file, and print what it measured as JSON. After wrk's `--`: FILE [HEADER VALUE]...
function init(arguments)
  local file = assert(io.open(arguments[1], "rb"))
  wrk.method, wrk.body = "POST", file:read("*a")
  for index = 2, #arguments, 2 do
    wrk.headers[arguments[index]] = arguments[index + 1]
  end
end

function done(summary, latency)
  local errors = summary.errors
  print(string.format('{"requests":%d,"rate":%f,"failed":%d,"median":%f,"p99":%f}',
    summary.requests,
    summary.requests / summary.duration * 1e6,
    errors.connect + errors.read + errors.write + errors.status + errors.timeout,
    latency:percentile(50) / 1000, latency:percentile(99) / 1000))
end
