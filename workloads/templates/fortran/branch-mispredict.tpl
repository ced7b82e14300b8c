== upwind-by-sign
N: 40000..150000
also: scalar-loop
--
real(dp) :: u(${N}),q(${N}+1),f(${N})
contains
subroutine setup
  call random_number(u)
  call random_number(q)
  u = u-0.5d0
end subroutine
integer(i8) function step()
  integer :: i
  do i=1,${N}
@slow
    if (u(i)>0) then
      f(i) = u(i)*q(i)
    else
      f(i) = u(i)*q(i+1)
    end if
@fast
    f(i) = 0.5d0*(u(i)*(q(i)+q(i+1))+abs(u(i))*(q(i)-q(i+1)))
@end
    ${WORK(i)}
  end do
  step = bits(f(seven))
end function

== where-on-noise
N: 40000..150000
also: scalar-loop
flavour: *O2*
--
real :: x(${N}),y(${N})
contains
subroutine setup
  call random_number(x)
end subroutine
integer(i8) function step()
  <<<where (x>0.5) y=x:::y=max(x,0.5)>>>
  step = int(y(seven))
end function

== neighbour-list-cutoff
N: 40000..150000
--
real :: d(${N})
integer :: list(${N}+1)
contains
subroutine setup
  call random_number(d)
end subroutine
integer(i8) function step()
  integer :: i
  integer :: k
  k = 1
  do i=1,${N}
@slow
    if (d(i)<0.4) then
      list(k) = i
      k = k+1
    end if
@fast
    list(k) = i
    k = k+int(1.4-d(i))
@end
    ${WORK(i)}
  end do
  step = list(k/2)
end function

== land-sea-mask
N: 40000..150000
also: scalar-loop
--
logical :: sea(${N})
real(dp) :: t(${N})
contains
subroutine setup
  integer :: i
  do i=1,${N}
    sea(i) = <<<pick(2)==1:::mod(i/300,2)==1>>>
  end do
end subroutine
integer(i8) function step()
  integer :: i
  do i=1,${N}
    if (sea(i)) t(i)=0.9d0*t(i)+1
    ${WORK(i)}
  end do
  step = bits(t(seven))
end function

== masked-sum
N: 40000..150000
also: dependency-chain
--
real(dp) :: x(${N})
contains
subroutine setup
  call random_number(x)
end subroutine
integer(i8) function step()
  step = bits(sum(<<<x,mask=x>0.5d0:::x*int(x+0.5d0)>>>))
end function

== rare-floor-on-density
N: 40000..150000
also: scalar-loop
--
real(dp) :: rho(${N}),p(${N})
contains
subroutine setup
  call random_number(rho)
end subroutine
integer(i8) function step()
  integer :: i
  do i=1,${N}
    p(i) = rho(i)*1.4d0
    if (rho(i)<1d-4) sink=sink+i
  end do
  step = bits(p(seven))
end function

== spin-flips
N: 40000..150000
--
integer :: s(${N})
real :: r(${N})
contains
subroutine setup
  s = 1
  call random_number(r)
end subroutine
integer(i8) function step()
  integer :: i
  do i=1,${N}
    <<<if (r(i)<0.4) s(i)=-s(i):::s(i)=s(i)*(1-2*int(1.4-r(i)))>>>
    ${WORK(i)}
  end do
  step = s(seven)
end function

== wrap-into-box
N: 40000..150000
also: scalar-loop
--
real(dp) :: x(${N}),y(${N})
contains
subroutine setup
  call random_number(x)
  x = 3*x-1
end subroutine
integer(i8) function step()
  integer :: i
  do i=1,${N}
@slow
    y(i) = x(i)
    if (x(i)>1) y(i)=x(i)-1
    if (x(i)<0) y(i)=x(i)+1
@fast
    y(i) = x(i)+1-int(x(i)+1)
@end
  end do
  step = bits(y(seven))
end function

== merge-step
N: 40000..150000
also: dependency-chain
--
real(dp) :: a(${N}),b(${N}),c(${N})
contains
subroutine setup
  integer :: i
  call random_number(a)
  call random_number(b)
  do i=2,${N}
    a(i) = a(i-1)+<<<a(i):::1>>>
    b(i) = b(i-1)+<<<b(i):::1>>>
  end do
end subroutine
integer(i8) function step()
  integer :: k
  integer :: i,j
  i = 1
  j = 1
  do k=1,${N}
    if (a(i)<b(j)) then
      c(k) = a(i)
      i = i+1
    else
      c(k) = b(j)
      j = j+1
    end if
  end do
  step = bits(c(seven))
end function

== cloud-or-clear
N: 40000..150000
also: scalar-loop
--
real :: q(${N}),t(${N})
contains
subroutine setup
  integer :: i
  call random_number(q)
  <<<:::q=[(mod(i/200,2),i=1,${N})]>>>
end subroutine
integer(i8) function step()
  integer :: i
  do i=1,${N}
    if (q(i)>0.6) then
      t(i) = 0.5*t(i)+2.5*(q(i)-0.6)**2
    end if
    ${WORK(i)}
  end do
  step = int(t(seven))
end function
