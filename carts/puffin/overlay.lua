-- Spawned after everything else, so that it draws on top.
function draw()
  if self.scene.draw_over then self.scene.draw_over() end
  effects.draw_wipe()
end
