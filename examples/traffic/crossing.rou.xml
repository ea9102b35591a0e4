<!-- About 2,700 vehicles an hour. Those that turn left wait in the crossing for a gap. -->
<routes>
  <vTypeDistribution id="mix">
    <vType id="car" length="4.5" width="1.8" probability="0.92"/>
    <vType id="truck" vClass="truck" length="8" width="2.5" height="3.2" probability="0.08"/>
  </vTypeDistribution>
  <flow id="wn" type="mix" from="from_west" to="to_north" probability="0.02" end="36000" departLane="best" departSpeed="max"/>
  <flow id="we" type="mix" from="from_west" to="to_east" probability="0.13" end="36000" departLane="best" departSpeed="max"/>
  <flow id="ws" type="mix" from="from_west" to="to_south" probability="0.04" end="36000" departLane="best" departSpeed="max"/>
  <flow id="ne" type="mix" from="from_north" to="to_east" probability="0.02" end="36000" departLane="best" departSpeed="max"/>
  <flow id="ns" type="mix" from="from_north" to="to_south" probability="0.13" end="36000" departLane="best" departSpeed="max"/>
  <flow id="nw" type="mix" from="from_north" to="to_west" probability="0.04" end="36000" departLane="best" departSpeed="max"/>
  <flow id="es" type="mix" from="from_east" to="to_south" probability="0.02" end="36000" departLane="best" departSpeed="max"/>
  <flow id="ew" type="mix" from="from_east" to="to_west" probability="0.13" end="36000" departLane="best" departSpeed="max"/>
  <flow id="en" type="mix" from="from_east" to="to_north" probability="0.04" end="36000" departLane="best" departSpeed="max"/>
  <flow id="sw" type="mix" from="from_south" to="to_west" probability="0.02" end="36000" departLane="best" departSpeed="max"/>
  <flow id="sn" type="mix" from="from_south" to="to_north" probability="0.13" end="36000" departLane="best" departSpeed="max"/>
  <flow id="se" type="mix" from="from_south" to="to_east" probability="0.04" end="36000" departLane="best" departSpeed="max"/>
</routes>
