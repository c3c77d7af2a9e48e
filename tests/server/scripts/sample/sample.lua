-- The script of version-1.myriad. It wins only if every kind of value in `state` has come through the file.
function on_start()
  state.kept = {count = 0, share = 0.25, name = "Camp", is_open = true, list = {3, 2, 1}}
  match.objective{name = "Camp", region = "Camp", text = "Hold it", hold = true, holder = 0, reinforces = true}
  match.reinforce{objective = "Camp", count = 4, tag = "guard"}
  match.spawn{player = 1, x = 7000, y = 7000}
  match.score_goal(match.option("points"))
end

function on_second()
  local kept = state.kept
  kept.count = kept.count + kept.share * match.count{region = kept.name, tag = "guard"}
  if kept.is_open and #match.regions() == #kept.list then match.score(0, kept.count) end
end
