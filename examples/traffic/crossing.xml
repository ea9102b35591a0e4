<!-- What SUMO has recorded at the crossing, with our own models. `examples/run traffic` has SUMO record it anew. -->
<scene version="1">
  <tracks file="crossing.fcd.xml.gz">
    <type name="car" model="../../data/car.osgt"/>
    <type name="truck" model="../../data/truck.osgt"/>
  </tracks>
</scene>
