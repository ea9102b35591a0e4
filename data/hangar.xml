<scene version="1">
  <object name="hangar" model="building.xml" static="true"/>
  <object name="aircraft" model="aircraft.xml"/>
  <object name="ladder" model="ladder.xml" position="1.5 2.2 0" hpr="90 0 0"/>
  <object name="tools" model="tools.osgt" position="-1.9 3.6 0" hpr="30 0 0"/>
</scene>
