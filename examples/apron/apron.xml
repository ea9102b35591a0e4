<!-- A tug drives under a parked jet's wing. `examples/run apron` puts this file beside FlightGear's two models. -->
<scene version="1">
  <object name="jet" model="bae125.ac" up="y" position="0 0 2.62" static="true"/>
  <object name="tug" model="Goldhofert.ac" up="y" path="tug.path"/>
</scene>
