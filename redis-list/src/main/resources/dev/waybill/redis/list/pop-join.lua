-- Returns the List's group, and 1 if there was none.
return joined
