<?xml version="1.0" encoding="UTF-8"?>
<feature id="org.schedwright.grid.feature" label="Schedwright grids" version="1.0.0.qualifier">
  <plugin id="org.schedwright.grid" version="0.0.0"/>
</feature>
