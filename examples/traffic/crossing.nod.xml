<!-- A crossing with signals, for SUMO's netconvert. Its roads are askew, as real ones are. -->
<nodes>
  <node id="middle" x="0" y="0" type="traffic_light"/>
  <node id="west" x="-145" y="-40"/>
  <node id="east" x="145" y="40"/>
  <node id="south" x="25" y="-148"/>
  <node id="north" x="-25" y="148"/>
</nodes>
