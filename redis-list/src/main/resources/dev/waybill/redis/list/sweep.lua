-- Renews this session's lease and recovers the dead. Returns 0 if this session has ended.
local session = load(token)
local alive = session and not session.ended
if alive then
  session.deadline = now() + lease
  save(token, session)
end
recover()
return alive and 1 or 0
