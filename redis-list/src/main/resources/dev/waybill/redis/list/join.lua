-- Starts a session for the consumer ARGV[4], whose last one was ARGV[5], or '' if it is new.
-- Returns the List's group, and 1 if there was none.
local name, previous = ARGV[4], ARGV[5]
if previous == '' then
  -- Only a newcomer replaces its namesake, or two live ones would end each other for ever.
  recover(name)
else
  local session = load(previous)
  if session and session.ended then empty(previous) else finish(previous, session) end
  recover()
end
save(token, {name = name, deadline = now() + lease, base = 0, counts = {}})
return joined
