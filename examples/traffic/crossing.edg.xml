<edges>
  <edge id="from_west" from="west" to="middle" numLanes="2" speed="13.9"/>
  <edge id="to_west" from="middle" to="west" numLanes="2" speed="13.9"/>
  <edge id="from_east" from="east" to="middle" numLanes="2" speed="13.9"/>
  <edge id="to_east" from="middle" to="east" numLanes="2" speed="13.9"/>
  <edge id="from_south" from="south" to="middle" numLanes="2" speed="13.9"/>
  <edge id="to_south" from="middle" to="south" numLanes="2" speed="13.9"/>
  <edge id="from_north" from="north" to="middle" numLanes="2" speed="13.9"/>
  <edge id="to_north" from="middle" to="north" numLanes="2" speed="13.9"/>
</edges>
