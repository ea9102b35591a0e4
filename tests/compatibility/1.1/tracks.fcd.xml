<?xml version="1.0" encoding="UTF-8"?>
<!-- <route-files value="tracks.rou.xml"/> -->
<fcd-export>
    <timestep time="0.00">
        <vehicle id="1" x="2.00" y="0.00" angle="90.00" type="small" speed="10.00" slope="0.00"/>
        <vehicle id="2" x="17.00" y="0.00" angle="90.00" type="small" speed="0.00" slope="0.00"/>
    </timestep>
    <timestep time="1.00">
        <vehicle id="1" x="12.00" y="0.00" angle="90.00" type="small" speed="10.00" slope="0.00"/>
        <vehicle id="2" x="17.00" y="0.00" angle="90.00" type="small" speed="0.00" slope="0.00"/>
    </timestep>
</fcd-export>
