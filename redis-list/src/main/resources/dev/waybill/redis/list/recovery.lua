-- What the scripts that recover other sessions share. They follow session.lua.

local function finish(owner, session)
  empty(owner, session)
  if session and session.ended then
    redis.call('HDEL', registry, 'session:' .. owner)
  else
    bury(owner)
  end
end

-- Ends the sessions whose lease has run out, and any live one under the name given.
local function recover(name)
  local fields, time, dead = redis.call('HGETALL', registry), now(), {}
  for i = 1, #fields, 2 do
    local owner = fields[i]:match('^session:(.*)')
    local session = owner and cjson.decode(fields[i + 1])
    if session and owner ~= token and (session.deadline < time or (name and session.name == name)) then
      dead[#dead + 1] = {owner = owner, session = session}
    end
  end
  -- The one that fell silent first is handed back last, and so comes out first.
  table.sort(dead, function(a, b) return a.session.deadline > b.session.deadline end)
  for _, each in ipairs(dead) do finish(each.owner, each.session) end
end
