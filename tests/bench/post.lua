-- Has wrk post a file an exact number of times, and print what it measured as JSON.
-- After wrk's `--`: CONNECTIONS COUNT FILE [HEADER VALUE]...
local connections, count, bytes
local calls = -1 -- wrk calls `request` once before the run, to check it

function init(arguments)
  connections, count = tonumber(arguments[1]), tonumber(arguments[2])
  local file = assert(io.open(arguments[3], "rb"))
  wrk.method, wrk.body = "POST", file:read("*a")
  for index = 4, #arguments, 2 do
    wrk.headers[arguments[index]] = arguments[index + 1]
  end
  bytes = wrk.format()
end

-- A connection asks for its next request when it has its reply. After the last request, each
-- connection gets nothing to send. wrk itself only stops by the clock or on SIGINT, so the harness
-- is told when all replies are in.
function request()
  calls = calls + 1
  if calls == count + connections then
    print("finished")
    io.flush()
    wrk.thread:stop()
  end
  return calls <= count and bytes or ""
end

function done(summary)
  local errors = summary.errors
  local failed = errors.connect + errors.read + errors.write + errors.status + errors.timeout
  print(string.format('{"requests":%d,"failed":%d}', summary.requests, failed))
end
