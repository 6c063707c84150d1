-- What every List script starts with.
--
-- A session is one consumer on one connection. It has a processing list, and a field in the
-- registry that holds, as JSON:
--   name      the consumer's name
--   deadline  when others may take its messages
--   base      how many items have left the head of its processing list; so each item has an index
--             that never changes, and an ack that runs twice does no harm
--   counts    by index, the delivery counts that are above 1
--   holes     whether an item may have been overwritten with the tombstone
--   ended     whether its messages have been taken from it
--
-- A message that is handed back returns bare to the head of the topic, where any client can see it.
-- The hash `marks` remembers its delivery count under the SHA-1 of its bytes.
local topic, registry, marks, held = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local token, lease = ARGV[1], tonumber(ARGV[2])

local function now()
  local time = redis.call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000)
end

local function load(owner)
  local json = redis.call('HGET', registry, 'session:' .. owner)
  return json and cjson.decode(json)
end

local function save(owner, session)
  redis.call('HSET', registry, 'session:' .. owner, cjson.encode(session))
end

-- An ended session stays for one more lease, in case a BLMOVE of its own is still on its way.
local function bury(owner)
  save(owner, {ended = true, deadline = now() + lease})
end

local function tombstone(owner)
  return 'waybill:acknowledged:' .. owner
end

local function hand_back(item, deliveries)
  redis.call('LPUSH', topic, item)
  local digest = redis.sha1hex(item)
  redis.call('HSET', marks, digest, deliveries .. ' ' .. (redis.call('HGET', marks, digest) or ''))
  redis.call('PERSIST', marks)
end

-- Hands back a whole processing list, last item first, so that the order is kept.
local function empty(owner, session)
  local list = held:sub(1, -#token - 1) .. owner
  local items = redis.call('LRANGE', list, 0, -1)
  for i = #items, 1, -1 do
    if items[i] ~= tombstone(owner) then
      local live = session and not session.ended
      hand_back(items[i], live and session.counts[tostring(session.base + i - 1)] or 1)
    end
  end
  redis.call('DEL', list)
end
