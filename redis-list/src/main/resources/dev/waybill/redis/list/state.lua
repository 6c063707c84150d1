-- Returns the List's length, its group, and for each session: 1 if its lease is running, and how
-- many messages it holds. KEYS[4] lacks only a session's token.
local fields, time, sessions = redis.call('HGETALL', registry), now(), {}
for i = 1, #fields, 2 do
  local owner = fields[i]:match('^session:(.*)')
  if owner then
    local session, list = cjson.decode(fields[i + 1]), held .. owner
    local holes = session.holes and #redis.call('LPOS', list, tombstone(owner), 'COUNT', 0) or 0
    local pending = redis.call('LLEN', list) - holes
    if pending > 0 or not session.ended then
      local alive = not session.ended and session.deadline >= time
      sessions[#sessions + 1] = {alive and 1 or 0, pending}
    end
  end
end
return {redis.call('LLEN', topic), redis.call('HGET', registry, 'group'), sessions}
