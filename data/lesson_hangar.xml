<scene version="1">
  <object name="hangar" model="building.xml" static="true"/>
  <object name="aircraft" model="aircraft.xml"/>
  <object name="fittings" model="fittings.xml"/>
</scene>
