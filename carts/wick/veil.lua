-- Spawned after everything else, so that the dark falls on all of it.
function draw()
  light.draw()
  self.screen.draw()
  light.draw_fade()
end
