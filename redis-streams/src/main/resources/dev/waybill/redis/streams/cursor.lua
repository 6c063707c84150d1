-- What the cursor scripts share. The cursor is the last delivered id of an ordinary group, so it
-- lives and dies with the stream. KEYS[2] is a hash that says which one member may move it.
local lease_key, group_name, token = KEYS[2], ARGV[1], ARGV[2]

local function now()
  local time = redis.call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000)
end

local function is_holder()
  return redis.call('HGET', lease_key, 'token') == token
end
