<?xml version="1.0"?>
<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
<!-- 1,024 hosts on a two-level fat tree with full bisection: 32 leaf switches of 32 hosts, and 32 spine switches.
     Every link carries 100 Gbit/s each way and takes 0.5 microseconds. A host plays 200 billion cells a second. -->
<platform version="4.1">
  <config>
    <!-- Only meter.c charges for computing, so the speed of the machine that simulates has no effect. -->
    <prop id="smpi/simulate-computation" value="no"/>
    <prop id="smpi/test" value="0"/>
    <prop id="smpi/wtime" value="0"/>
    <!-- A message costs its host 0.5 microseconds at each end. -->
    <prop id="smpi/os" value="0:5e-7:0"/>
    <prop id="smpi/ois" value="0:5e-7:0"/>
    <prop id="smpi/or" value="0:5e-7:0"/>
    <prop id="smpi/allreduce" value="rdb"/>
    <prop id="smpi/bcast" value="binomial_tree"/>
  </config>
  <zone id="world" routing="Full">
    <cluster id="cluster" prefix="host-" suffix="" radical="0-1023" speed="200Gf" bw="100Gbps" lat="0.5us"
             sharing_policy="SPLITDUPLEX" topology="FAT_TREE" topo_parameters="2;32,32;1,32;1,1"/>
  </zone>
</platform>
